"""Using the review page as a person would."""

from playwright.sync_api import expect

from tests.serving import wait_until


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def save(page):
    press(page, "Control+s")
    expect(page.locator("#review-status")).to_contain_text("Saved by")


def delivered(page):
    """The page moves on before the server has answered, so wait for this before looking at the database."""
    waiting = (
        "Object.entries(localStorage).some(([k, v]) => k.startsWith('outbox') && !JSON.parse(v).refusal)"
    )
    wait_until(lambda: not page.evaluate(waiting), "the outbox to empty")


def word(page, number, view="graph"):
    return page.locator(f"#review-{view} [data-token='{number}']")


def rows(page):
    return page.locator("#review-list .items .words")


def drag(page, source, target):
    for box, action in [(source.bounding_box(), page.mouse.down), (target.bounding_box(), page.mouse.up)]:
        page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=3)
        action()
