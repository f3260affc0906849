"""The one palette. Orange is negative and class 0; blue is positive and class 1."""

NEGATIVE, POSITIVE = "#e8801a", "#2b7bd4"
CLASSES = (
    *(NEGATIVE, POSITIVE, "#1f9e74", "#c94f9b", "#8a63d2"),
    *("#b89b00", "#16a5c0", "#d6483b", "#8c6a4f", "#7d8794"),
)

# The inks that a mark may name, as CSS. Plotly can use all but the two that follow the theme.
INKS = {
    "ink": "var(--st-text-color)",
    "faint": "color-mix(in srgb, var(--st-text-color) 38%, var(--st-background-color))",
    "negative": NEGATIVE,
    "positive": POSITIVE,
    "good": CLASSES[2],
    "bad": CLASSES[7],
    **{f"class{number}": colour for number, colour in enumerate(CLASSES)},
}


def series_ink(number: int) -> str:
    """An ink for a neuron or a curve, which avoids the two that mean negative and positive."""
    return f"class{2 + number % (len(CLASSES) - 2)}"
