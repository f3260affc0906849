"""Record the README's animation from the real app: python -m tools.readme_animation"""

import io
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from tests.support.driver import Server, Visitor, chromium

TARGET = Path(__file__).parents[1] / "docs/playground.gif"
SCALE, FRAME_MS, PAUSE_MS = 0.75, 70, 900


class Recording:
    def __init__(self, visitor: Visitor) -> None:
        self.visitor = visitor
        self.frames: list[Image.Image] = []
        self.durations: list[int] = []

    def drag(self, page: str, handle: str, rights: np.ndarray) -> None:
        """Move the pointer to each of these distances from the handle, a frame for each."""
        visitor, first = self.visitor, len(self.frames)
        visitor.open(page).settle()
        x, y = visitor.grab(handle)
        visitor.wait_for_film()
        for right in rights:
            visitor.page.mouse.move(x + right, y)
            visitor.settle()
            self._take(x + right, y)
        visitor.page.mouse.up()
        self.durations[first] = self.durations[-1] = PAUSE_MS

    def _take(self, x: float, y: float) -> None:
        """A screenshot has no pointer, so one is drawn."""
        frame = Image.open(io.BytesIO(self.visitor.page.screenshot())).convert("RGB")
        arrow = np.array([(0, 0), (0, 24), (6, 19), (17, 17)]) + np.array([x, y])
        ImageDraw.Draw(frame).polygon(arrow.ravel().tolist(), "black", "white", 2)
        small = frame.resize((int(SCALE * frame.width), int(SCALE * frame.height)))
        self.frames.append(small)
        self.durations.append(FRAME_MS)


def main() -> None:
    swing = np.sin(np.linspace(0, np.pi, 24))
    with Server() as server, chromium() as browser:
        recording = Recording(Visitor(browser, server.url, reduced_motion="reduce"))
        recording.drag("xor", "w00", -32 * swing)
        recording.drag("collapse", "W1[0, 1]", -50 * swing)
        recording.visitor.open("train")
        length = recording.visitor.slider("Epoch").evaluate("(e) => e.offsetWidth")
        recording.drag("train", "Epoch", np.linspace(-0.7 * length, 0, 26))
    palette = Image.fromarray(
        np.vstack([np.asarray(one) for one in recording.frames[::8]])
    ).quantize(255, Image.Quantize.FASTOCTREE)
    first, *rest = (
        one.quantize(palette=palette, dither=Image.Dither.NONE) for one in recording.frames
    )
    first.save(TARGET, save_all=True, append_images=rest, duration=recording.durations, loop=0)


if __name__ == "__main__":
    main()
