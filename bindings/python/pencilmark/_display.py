"""Text that draws itself in a notebook."""

from __future__ import annotations

import html


class Svg(str):
    """The text of an SVG file."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        return str(self)


class Html(str):
    """The text of a page that loads nothing."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        return frame(self)


def frame(page: str) -> str:
    """In a frame of its own, the page and the notebook cannot reach each other."""
    return (
        f'<iframe sandbox="allow-scripts" title="pencilmark" srcdoc="{html.escape(page)}" '
        'style="width: 100%; height: 640px; border: 0"></iframe>'
    )
