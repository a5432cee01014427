"""QR codes."""

import io

import segno


def qr_svg(link: str) -> bytes:
    svg = io.BytesIO()
    segno.make_qr(link, error="m").save(svg, kind="svg", light="#fff", border=3, omitsize=True)
    return svg.getvalue()
