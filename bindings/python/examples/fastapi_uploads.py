"""Takes uploads, stores them, and serves them so that they run nothing.

    pip install fastapi python-multipart uvicorn
    UPLOADS=/some/folder uvicorn fastapi_uploads:app
    curl -F file=@photo.jpg localhost:8000/files
    curl -T photo.jpg localhost:8000/files/photo.jpg

Have the proxy in front limit a request's length: FastAPI reads a whole form first.
"""

import json
import os
from pathlib import Path
from uuid import UUID, uuid4

import anyio
from fastapi import FastAPI, HTTPException, Request, UploadFile
from fastapi.responses import FileResponse, JSONResponse
from mime_sniff import Policy, Refused, Upload

FOLDER = Path(os.environ["UPLOADS"])
POLICY = Policy(["web-image", "office", ".pdf", ".txt"], max_bytes=20 << 20)

app = FastAPI()


@app.post("/files", status_code=201)
async def from_a_form(file: UploadFile) -> dict[str, str]:
    upload = await POLICY.accept_async(file, file.filename, file.content_type)
    return await store(upload)


@app.put("/files/{name}", status_code=201)
async def from_a_body(name: str, request: Request) -> dict[str, str]:
    """A body that is too large is refused before the rest has come."""
    claimed = request.headers.get("Content-Type")
    upload = await POLICY.accept_async(request.stream(), name, claimed)
    return await store(upload)


async def store(upload: Upload) -> dict[str, str]:
    """Under an ID, since the safe name is not unique."""
    key = uuid4()
    path = anyio.Path(FOLDER, str(key))
    async with await path.open("wb") as stored:
        async for chunk in upload.file:
            await stored.write(chunk)
    await path.with_suffix(".json").write_text(json.dumps(upload.headers))
    return {"url": f"/files/{key}", "name": upload.file_name, "type": upload.format}


@app.get("/files/{key}")
def serve(key: UUID) -> FileResponse:
    path = FOLDER / str(key)
    if not (headers := path.with_suffix(".json")).exists():
        raise HTTPException(404)
    return FileResponse(path, headers=json.loads(headers.read_text()))


@app.exception_handler(Refused)
def refused(_: Request, error: Refused) -> JSONResponse:
    status = 413 if error.reason == "too-large" else 415
    return JSONResponse({"reason": error.reason, "message": error.message}, status)
