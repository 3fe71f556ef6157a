import pytest


@pytest.fixture
async def script(server, browser):
    """Runs the body of an async function in a page, with the exports of one module in scope."""
    browser.tolerate("404 (Not Found)")  # a page of plain text names no icon
    page = await browser.open(f"{server.url}/version")

    async def run(module, names, body):
        return await page.evaluate(f"async () => {{ const {{ {names} }} = await import('{module}'); {body} }}")

    run.page = page
    return run
