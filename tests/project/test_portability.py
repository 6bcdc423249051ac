"""What depends on a user's browser, shell or other programs, and so would pass every other test."""

import re

from support import ROOT

# Safari 16.4 knows these only with the prefix -webkit-.
PREFIXED = ["user-select", "backdrop-filter", "box-decoration-break", "hyphens", "text-size-adjust"]


def test_styles_have_the_prefixes_that_safari_needs():
    files = [*(ROOT / "core").rglob("*.css"), *(ROOT / "core").rglob("*.html")]
    lacking = [
        (path.name, name)
        for path in files
        for rule in re.findall(r"{([^{}]*)", path.read_text("utf-8"))
        for name in PREFIXED
        if re.search(rf"(?<![\w-]){name}\s*:", rule) and f"-webkit-{name}" not in rule
    ]
    assert files
    assert lacking == []


def test_the_readme_gives_its_first_command_for_windows_powershell():
    """Version 5.1 has no `&&` or `source`, and by default refuses to run Activate.ps1."""
    readme = (ROOT / "README.md").read_text("utf-8")
    [posix, *_], blocks = (
        re.findall(rf"```{shell}\n(.*?)\n```", readme, re.DOTALL) for shell in ("sh", "powershell")
    )
    translated = posix.replace("python3", "py").replace("/bin/", "\\Scripts\\")
    assert blocks[0].splitlines() == translated.split(" && ")
    assert not re.search(r"(?i)&&|\|\||source|activate|/bin/", "\n".join(blocks))


def test_the_cluster_recipe_moves_dasks_dashboard_off_the_servers_port():
    """By default both take 8787, and even --no-dashboard keeps Dask's web server there."""
    manual = (ROOT / "docs/studies.md").read_text("utf-8")
    [command] = re.findall(r"^dask scheduler .*", manual, re.MULTILINE)
    assert int(re.search(r"--dashboard-address \S*:(\d+)", command)[1]) != 8787
