"""Pointing at places in a Plotly chart as a person would."""

_PIXEL = """([chart, x, y]) => {
    const { xaxis, yaxis } = chart._fullLayout, box = chart.getBoundingClientRect();
    return [box.left + xaxis._offset + xaxis.d2p(x), box.top + yaxis._offset + yaxis.d2p(y)];
}"""


def hover(page, x, y):
    """Returns the hover label."""
    chart = page.wait_for_selector("[data-drawn]")
    page.mouse.move(*page.evaluate(_PIXEL, [chart, x, y]), steps=3)
    # Plotly throttles hovering, and a click goes to the point that it hovered last.
    page.wait_for_timeout(300)
    label = page.locator(".hoverlayer .hovertext")
    label.wait_for()
    return label


def click(page, x, y):
    hover(page, x, y)
    page.mouse.down()
    page.mouse.up()
