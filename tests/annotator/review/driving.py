"""Using the review page as a person would."""

from playwright.sync_api import expect


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def save(page):
    press(page, "Control+s")
    expect(page.locator("#review-status")).to_contain_text("Saved by")


def word(page, number, view="graph"):
    return page.locator(f"#review-{view} [data-token='{number}']")


def rows(page):
    return page.locator("#review-list .items .words")


def drag(page, source, target):
    for box, action in [(source.bounding_box(), page.mouse.down), (target.bounding_box(), page.mouse.up)]:
        page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=3)
        action()
