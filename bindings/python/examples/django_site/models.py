from typing import Any

from django.db import models
from mime_sniff.django import UploadValidator, upload_of

ALLOWED = UploadValidator(["web-image", ".svg", ".pdf", ".txt"], max_bytes=10**7)


class Attachment(models.Model):
    file = models.FileField(upload_to="%Y/%m", validators=[ALLOWED])
    headers = models.JSONField(default=dict, editable=False)

    def save(self, **options: Any) -> None:
        if upload := upload_of(self.file):
            self.headers = upload.headers
        super().save(**options)
