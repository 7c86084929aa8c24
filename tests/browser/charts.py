"""Pointing at a section's charts as a person would."""


def hover(page, x, y):
    """Point at a cell of the heatmap. Returns the note beside it."""
    page.locator("#heatmap[data-drawn]").wait_for()
    scores = page.evaluate("JSON.parse(document.getElementById('chart-data').textContent).scores")
    box = page.locator("#cells").bounding_box()
    page.mouse.move(
        box["x"] + box["width"] * (x + 0.5) / len(scores[0]), box["y"] + box["height"] * (y + 0.5) / len(scores)
    )
    return page.locator("#pointed")


def click(page, x, y):
    hover(page, x, y)
    page.mouse.down()
    page.mouse.up()


def click_line(page, line):
    """Click the middle of a line in the dendrogram, whatever else is drawn there."""
    page.mouse.click(
        *line.evaluate(
            "(line) => { const box = line.getBoundingClientRect(); "
            "return [box.left + box.width / 2, box.top + box.height / 2]; }"
        )
    )
