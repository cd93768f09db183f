"""Chromium uploads files to the example site, and then opens each one.

It takes a folder with the files in `sent`, and prints what became of each as JSON. The
site and the browser run in a network namespace that has only loopback.
"""

import json
import sys
import threading
from pathlib import Path

import django_project
from django.core.servers.basehttp import ThreadedWSGIServer, WSGIRequestHandler
from django.core.wsgi import get_wsgi_application
from program import PROJECT

sys.path.append(str(PROJECT / "scripts/browsers"))
import chromium
from isolation import isolate

UPLOAD = """(async (name, bytes) => {
  const body = new FormData();
  body.append("file", new File([new Uint8Array(bytes)], name));
  return (await fetch("/form", { method: "POST", body })).json();
})"""
WIDTH = """(async (src) => {
  const image = Object.assign(new Image(), { src });
  return image.decode().then(() => image.naturalWidth, () => 0);
})"""
# Chromium would also guess a charset, so this checks that the site has named one.
TEXT = """fetch(location).then((response) =>
  response.headers.get("Content-Type").includes("charset=") && document.body.textContent
)"""


def fate(browser, site, path):
    # Any page of the site will do for a start, even this one that says "not found".
    browser.load_top_level(f"{site}/start")
    answer = browser.evaluate(f"{UPLOAD}({path.name!r}, {list(path.read_bytes())})")
    if "id" not in answer:
        return answer["file"][0]["code"]
    url = f"{site}/{answer['id']}"
    width = browser.evaluate(f"{WIDTH}({url!r})")
    opens_as = browser.load_top_level(url).loads_as
    if opens_as == "text":
        return [opens_as, browser.evaluate(TEXT)]
    return [opens_as, width]


def main(folder):
    isolate()
    django_project.start(folder)
    with ThreadedWSGIServer(("127.0.0.1", 0), WSGIRequestHandler) as server:
        server.set_app(get_wsgi_application())
        threading.Thread(target=server.serve_forever, daemon=True).start()
        site = f"http://127.0.0.1:{server.server_port}"
        with chromium.launch() as browser:
            sent = sorted((folder / "sent").iterdir())
            print(json.dumps({path.name: fate(browser, site, path) for path in sent}))


main(Path(sys.argv[1]))
