"""The frame round every drawing, so that one drawing serves both the page and the screen."""

from collections.abc import Iterable


def drawing(width: float, height: float, shapes: Iterable[str]) -> str:
    """Shapes drawn in outline, in the colour of the text around them."""
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}"><g fill="none" '
        f'stroke="currentColor" stroke-linecap="round" stroke-linejoin="round">{"".join(shapes)}'
        "</g></svg>"
    )
