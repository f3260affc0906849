"""A class does the same thing at once. Run it with `python -m benchmarks.rush`."""

from tests.support.driver import Server, Visitor, chromium
from tests.support.rush import CLASS, FEW_FILES, longer_and_longer, reloads, uploads


def main() -> None:
    with Server(FEW_FILES) as server:
        print(f"{CLASS} students reload 6 times, with 256 descriptors:", reloads(server))
    for same_file, what in ((True, "the same file"), (False, "a file each")):
        with Server() as server:
            print(f"{CLASS} upload 20 MB, {what}; peaks and previews:", *uploads(server, same_file))
    with Server() as server, chromium() as browser:
        seconds = longer_and_longer(Visitor(browser, server.url, reduced_motion="reduce"))
        print("8 × 128, 30 more epochs at a new rate:", *(f"{one:.2f} s" for one in seconds))


if __name__ == "__main__":
    main()
