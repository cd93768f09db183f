"""Uses files as a site's visitor would, and prints what came of each as JSON Lines.

The input has the rows of `observe.py --cases`. `as` is `document`, `iframe`, `script`,
`img`, `audio` or `video`. A script shows that it ran by asking for the URL `BEACON`.
"""

import json
import signal
import sys
import time
from pathlib import Path

from isolation import isolate
from observe import BROWSERS, LOAD_SUBRESOURCE
from records import Browser, Case
from server import BEACON, HOST_PAGE, Server, serve

_LOAD_MEDIA = Path(__file__).with_name("load_media.js").read_text()


def _show(browser: Browser, server: Server, case: Case) -> dict[str, object]:
    browser.load_top_level(server.publish(HOST_PAGE))
    url = server.publish(case)
    seen: dict[str, object] = {}
    if case.destination == "document":
        seen["loads"] = browser.load_top_level(url).loads_as
        if seen["loads"] == "text":
            seen["text"] = browser.evaluate("document.body.textContent")
    elif case.destination == "iframe":
        seen["loads"] = browser.load_in_iframe(url).loads_as
    else:
        load = LOAD_SUBRESOURCE if case.destination == "script" else _LOAD_MEDIA
        seen["loads"] = browser.evaluate(
            f"({load})(...{json.dumps([url, case.destination])})"
        )
    if BEACON in case.body:
        if seen["loads"] == "download":
            time.sleep(1)  # Firefox opens some finished downloads, as local files.
        seen["ran"] = server.has_run(url)
    return seen


def main(name: str) -> None:
    isolate()
    # Unwinding is what stops the browser, which is in a session of its own.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit("terminated"))
    todo = [Case.from_json(line) for line in sys.stdin]
    with serve() as server, BROWSERS[name]() as browser:
        for case in todo:
            print(json.dumps(_show(browser, server, case)), flush=True)


if __name__ == "__main__":
    main(sys.argv[1])
