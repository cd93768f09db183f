"""Decides on an object that a client has put in S3, from a few ranges of it.

    upload = accept_object(policy, boto3.client("s3"), "incoming", "4711", "a.docx")

Anything with `read`, `seek` and `tell` is read in this way, so the same goes for the
files of s3fs and of other stores' clients.
"""

import os
from typing import Any

from mime_sniff import Policy, Upload


class RangedObject:
    """Each read is one request. The package asks for few and large ranges."""

    def __init__(self, client: Any, bucket: str, key: str) -> None:
        self.head = client.head_object(Bucket=bucket, Key=key)
        # A read fails if the object has been replaced since.
        self.address = {"Bucket": bucket, "Key": key, "IfMatch": self.head["ETag"]}
        self.client, self.position = client, 0

    def read(self, size: int = -1) -> bytes:
        left = self.head["ContentLength"] - self.position
        if (size := left if size < 0 else min(size, left)) <= 0:
            return b""
        span = f"bytes={self.position}-{self.position + size - 1}"
        data: bytes = self.client.get_object(**self.address, Range=span)["Body"].read()
        self.position += len(data)
        return data

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        self.position = offset + [0, self.position, self.head["ContentLength"]][whence]
        return self.position

    def tell(self) -> int:
        return self.position


def accept_object(
    policy: Policy, client: Any, bucket: str, key: str, name: str | None = None
) -> Upload:
    """Raises Refused. Otherwise copy the object on, if it still has the same ETag,
    which is in `upload.file.head`."""
    file = RangedObject(client, bucket, key)
    return policy.accept(file, name, file.head.get("ContentType"))
