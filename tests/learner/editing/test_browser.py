from playwright.sync_api import expect

from tests.annotator.review.driving import press


def test_writing_previewing_and_saving(project, site, page, log_in, admin, gold):
    log_in(page, admin)
    page.goto(f"{site}/projects/{project.pk}/rules/2/edit/")
    page.get_by_label("Rules", exact=True).press("Control+End")
    page.keyboard.insert_text("a = [fun: amod] & idom(n,a) ==> porp(a,n).")
    expect(page.locator("#rules-status")).to_contain_text("Line 10, column 33 unknown fact type")
    expect(page.locator("#rules-backdrop .faulty mark")).to_have_text("porp")

    page.reload()
    page.get_by_role("button", name="Line 10, column 33").click()
    press(page, "Delete Delete Delete p r o")
    expect(page.locator("#rules-matches .success mark")).to_have_text(["old", "tapes"])
    expect(page.locator("#rules-changes tbody tr").first).to_contain_text("66.7% +6.67")

    page.get_by_label("Name of the new rule set").fill("adjectives")
    page.get_by_label("Put to use").check()
    page.get_by_role("button", name="Save").click()
    page.wait_for_url("**/rules/3/")
    assert project.corpora.get().setups.get(task="mlf").suggestion_set.rule_set.rule_count == 4
    assert page.evaluate("localStorage.length") == 0


def test_from_why_to_the_rule_and_into_the_editor(visit, sentences, admin, gold):
    review = visit(sentences[1], user=admin)
    press(review, "2 w")
    expect(review.locator(".reasons > li").last).to_contain_text("choice subject v = sleeps, s = Bo")
    with review.expect_popup() as opened:
        review.get_by_role("link", name="this rule").click()
    page = opened.value
    expect(page.locator("h1")).to_have_text("Rule verbs")
    expect(page.locator(".findings.danger li")).to_contain_text("gold has evt(plays,e-2,[i-1,i-4])")
    expect(page.locator(".findings.info mark").last).to_have_text("睡觉")
    assert "<b>猫</b>" in page.locator(".findings.info").text_content()

    page.get_by_role("link", name="Edit this rule").click()
    expect(page.locator("#rules-subject")).to_have_text("The rule on line 5")
    press(page, "Control+End ArrowUp")
    page.get_by_role("button", name="Unfold finite").click()
    page.wait_for_function("() => document.querySelector('textarea').value.includes('-2.5 if')")


def test_a_correction_becomes_a_rule(project, visit, sentences, admin):
    page = visit(sentences[1], user=admin)
    button = page.get_by_role("button", name="make this a rule")
    expect(button).to_be_hidden()
    press(page, "/")
    page.keyboard.insert_text("poss(i-1,e-2)")
    press(page, "Enter")
    expect(button).to_be_visible()
    press(page, "r")
    expect(page.locator("#review-proposal pre")).to_contain_text("==> poss(x2,x1).")
    expect(page.locator("#review-proposal mark")).to_have_text(["Ann", "plays"])
    page.get_by_role("button", name="Add the rule").click()
    expect(page.locator("#review-prompt")).to_have_text("Rule set 3 has the rule, and is now in use.")
    press(page, ",")
    expect(page.locator("#review-list")).to_contain_text("poss")
    expect(page.locator("#review-text")).to_contain_text("tapes")


def test_an_annotator_sees_the_rule_but_cannot_add_it(visit, sentences):
    page = visit(sentences[0])
    press(page, "5 x")
    page.get_by_role("button", name="make this a rule").click()
    expect(page.locator("#review-proposal pre")).to_contain_text("not(n = [lemma: 'today'])")
    expect(page.get_by_role("button", name="Add the rule")).to_be_hidden()
