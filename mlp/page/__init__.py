"""A whole page, as data that the browser draws: the menu, controls, words and stages."""
