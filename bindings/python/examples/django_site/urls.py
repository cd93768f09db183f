from django.forms import modelform_factory
from django.http import FileResponse, HttpRequest, JsonResponse
from django.shortcuts import get_object_or_404
from django.urls import path
from mime_sniff.django import file_response
from rest_framework.generics import CreateAPIView
from rest_framework.serializers import ModelSerializer

from .models import Attachment

AttachmentForm = modelform_factory(Attachment, fields=["file"])


class AttachmentSerializer(ModelSerializer):  # type: ignore[misc]
    class Meta:
        model = Attachment
        fields = ["id", "file"]


def take(request: HttpRequest) -> JsonResponse:
    form = AttachmentForm(request.POST, request.FILES)
    if not form.is_valid():
        return JsonResponse(form.errors.get_json_data(), status=400)
    return JsonResponse({"id": form.save().pk}, status=201)


def serve(_: HttpRequest, key: int) -> FileResponse:
    attachment = get_object_or_404(Attachment, pk=key)
    return file_response(attachment.file, attachment.headers)


urlpatterns = [
    path("form", take),
    path("api", CreateAPIView.as_view(serializer_class=AttachmentSerializer)),
    path("<int:key>", serve),
]
