"""Loads responses in a real browser, and prints what it did with each as JSON Lines."""

import argparse
import json
import signal
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import asdict
from pathlib import Path

import cases
import chromium
import firefox
import webkit
from isolation import isolate
from records import ERROR, Browser, Case
from server import HOST_PAGE, QUIRKS_HOST_PAGE, Server, serve

Launcher = Callable[[], AbstractContextManager[Browser]]

BROWSERS: dict[str, Launcher] = {
    "chromium": chromium.launch,
    "firefox": firefox.launch,
    "webkit": webkit.launch,
}
LOAD_SUBRESOURCE = Path(__file__).with_name("load_subresource.js").read_text()
# Browsers slow down after many navigations, so each launch takes only so many cases.
_CASES_PER_LAUNCH = 250


def _observe(browser: Browser, server: Server, batch: list[Case]) -> None:
    rows = [{**case.to_json(), "version": browser.version} for case in batch]
    work = list(zip(batch, rows, strict=True))

    for page in QUIRKS_HOST_PAGE, HOST_PAGE:
        browser.load_top_level(server.publish(page))
        for case, row in work:
            if (case.destination == "style-quirks") != (page is QUIRKS_HOST_PAGE):
                continue
            url = server.publish(case)
            if case.destination == "document":
                row["iframe"] = asdict(browser.load_in_iframe(url))
            else:
                arguments = f"{json.dumps(url)}, {json.dumps(case.destination)}"
                row["loads"] = browser.evaluate(f"({LOAD_SUBRESOURCE})({arguments})")
            # The page may have crashed.
            if row.get("loads", row.get("iframe")) in (None, asdict(ERROR)):
                browser.load_top_level(server.publish(page))

    for case, row in work:
        if case.destination == "document":
            row["top_level"] = asdict(browser.load_top_level(server.publish(case)))
        print(json.dumps(row), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("browser", choices=BROWSERS)
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("--seed", type=int, help="generate the cases from this seed")
    source.add_argument("--cases", type=Path, help="rows like those printed")
    parser.add_argument("--count", type=int, default=100, help="how many to generate")
    options = parser.parse_args()

    isolate()
    # Unwinding is what stops the browser, which is in a session of its own.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit("terminated"))
    if options.cases:
        todo = [Case.from_json(line) for line in options.cases.read_text().splitlines()]
    else:
        todo = cases.generate(options.seed, options.count)
    with serve() as server:
        for start in range(0, len(todo), _CASES_PER_LAUNCH):
            with BROWSERS[options.browser]() as browser:
                _observe(browser, server, todo[start : start + _CASES_PER_LAUNCH])


if __name__ == "__main__":
    main()
