"""A learner who works from the rounded numbers on the page must be marked right."""

from playwright.sync_api import expect


def answer(page, id, typed):
    question = page.locator(f'ctc-answer[data-id="{id}"]')
    question.get_by_role("textbox").fill(f"{typed:.3f}" if isinstance(typed, float) else typed)
    question.get_by_role("button", name="Check").tap()
    return question.get_by_role("status").first


def test_softmax_and_its_loss(host, phone):
    page = phone(host.url("learn/choosing-a-size/"))
    expect(answer(page, "size-probability", 1 / 3.5)).to_contain_text("Raise e to each score first")
    expect(answer(page, "size-probability", "0.23")).to_contain_text("Right")
    expect(answer(page, "size-loss", "1.47")).to_contain_text("Right")


def test_forward_and_backward_to_the_table_that_agrees(host, phone):
    page = phone(host.url("learn/backpropagation/"))
    expect(answer(page, "backprop-h2", "0.378")).to_contain_text("Right")
    expect(answer(page, "backprop-y", "0.387")).to_contain_text("Right")
    page.get_by_text("Go on to the slope").tap()
    page.get_by_label("It gets better, then worse").tap()
    page.get_by_text("Go on to the chain rule").tap()

    chain = page.locator('[data-id="backprop-chain"]')
    for _ in range(4):
        chain.get_by_role("button", name="Step forward").tap()
    expect(chain.locator(".ctc-frame span.ctc-lit")).to_contain_text(["x₂", "h₁", "y"])

    back = -0.1454 * -2
    expect(answer(page, "backprop-v2", -0.1454 * 0.378)).to_contain_text("Right")
    expect(answer(page, "backprop-back", back)).to_contain_text("Right")
    expect(answer(page, "backprop-w22", back * 0.5)).to_contain_text("skipped neuron 2")
    expect(answer(page, "backprop-w22", back * 0.378 * 0.622 * 0.5)).to_contain_text("Right")
    page.get_by_text("Compare with PyTorch").tap()
    expect(page.get_by_role("row", name="0.0342 0.0342 0.0342")).to_be_visible()
