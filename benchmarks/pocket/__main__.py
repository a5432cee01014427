"""Measures the pocket edition in Chromium."""

import argparse
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.pocket import bots, page, puzzles, reviews
from tests.pocket import sites
from tests.pocket.travellers import Traveller, settings
from tests.web.visitors import launch_with_profile

PARTS = ("bots", "reviews", "puzzles", "frames", "starts", "throttled")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}; default all"
    )
    parser.add_argument(
        "--against", type=Path, metavar="FOLDER", help="another site, whose starts take turns"
    )
    args = parser.parse_args()
    parts = args.parts or PARTS
    if unknown := set(parts) - set(PARTS):
        parser.error(f"there is no part {min(unknown)}")
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        site, profile = Path(folder, "site"), Path(folder, "profile")
        sites.build(site)
        phone = settings(reduced_motion="no-preference")
        browser = launch_with_profile(playwright.chromium, profile, **phone)
        with sites.Host(site) as host, browser:
            traveller = Traveller(browser, host.home)
            page.first_visit(traveller, host)
            if "bots" in parts:
                bots.compare(traveller.page)
            if "reviews" in parts:
                reviews.waits(traveller.page)
            if "puzzles" in parts:
                puzzles.waits(traveller)
            if "frames" in parts:
                page.while_bots_think(traveller)
            traveller.page.close()
            compared = {"this site": site} | ({"the other": args.against} if args.against else {})
            if "starts" in parts:
                page.first_starts(browser, compared)
                page.later_starts(browser, compared, times=1)
            if "throttled" in parts:
                page.later_starts(browser, compared, times=4)


if __name__ == "__main__":
    main()
