"""Several clones of one workspace, with a bare repository between them."""

from tests.support.owner import Owner, git


def publish(owner):
    """Put the workspace into git, and give the bare repository that it is pushed to."""
    remote = owner.root.parent / "remote.git"
    git(owner.root.parent, "init", "--bare", "--initial-branch=main", remote)
    if not (owner.root / ".gitignore").exists():
        (owner.root / ".gitignore").write_text(".cache/\npublic/\n", encoding="utf-8")
    owner.git("init", "--initial-branch=main")
    owner.git("add", ".")
    owner.git("commit", "--message", "Start")
    owner.git("remote", "add", "origin", remote.as_uri())
    owner.git("push", "--set-upstream", "origin", "main")
    return remote


def shallow_clone(owner, name):
    """As a runner has it: one commit, new file times and no cache."""
    folder = owner.root.parent / name
    git(owner.root.parent, "clone", "--depth=1", owner.git("remote", "get-url", "origin"), folder)
    other = Owner(folder, owner.web)
    other.now = owner.now
    return other


def converge(first, second):
    for clone in (first, second, first):
        clone.run("sync")
    assert first.files() == second.files()
    assert first.git("status", "--porcelain") == second.git("status", "--porcelain") == ""
