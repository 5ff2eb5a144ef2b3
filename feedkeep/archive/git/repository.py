"""The steps of committing and syncing. Each happens whole or not at all."""

import os
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from feedkeep.archive.git.command import Git, GitError
from feedkeep.errors import FeedkeepError
from feedkeep.files import PARTIAL_SUFFIX

LITTER = (PARTIAL_SUFFIX, ".DS_Store", "Thumbs.db", ".swp")
UNFINISHED = {
    "MERGE_HEAD": "merge",
    "rebase-merge": "rebase",
    "rebase-apply": "rebase",
    "CHERRY_PICK_HEAD": "cherry-pick",
}
SECONDS_FOR_GIT_TO_END = 3
DEEPENINGS = ("--deepen=50", "--unshallow")


@dataclass(frozen=True)
class Upstream:
    remote: str
    branch: str

    @property
    def tracking(self) -> str:
        return f"refs/remotes/{self.remote}/{self.branch}"


class Repository:
    def __init__(self, root: Path) -> None:
        self.git = Git(root)
        try:
            self._folder = Path(self.git.run("rev-parse", "--absolute-git-dir"))
        except GitError as error:
            raise GitError(f"{root} is not in a git repository; run `git init` there. {error}") from None
        for name, command in UNFINISHED.items():
            if (self._folder / name).exists():
                raise GitError(
                    f"a `git {command}` is unfinished here. Finish it, or run `git {command} --abort` "
                    "and let `feedkeep sync` do the merging"
                )

    @contextmanager
    def at_work(self) -> Iterator[None]:
        """A git that is killed leaves its locks behind. The mark tells the next run that they are ours."""
        mark = self._folder / "feedkeep-at-work"
        if mark.exists():
            self._remove_locks_since(mark.stat().st_mtime)
        mark.touch()
        try:
            yield
        except FeedkeepError:
            mark.unlink()
            raise
        mark.unlink()

    def _remove_locks_since(self, moment: float) -> None:
        for lock in [*self._folder.glob("*.lock"), *self._folder.glob("refs/**/*.lock")]:
            with suppress(FileNotFoundError):
                made = lock.stat().st_mtime
                if made >= moment:
                    time.sleep(max(0, made + SECONDS_FOR_GIT_TO_END - time.time()))
                    lock.unlink()

    @cached_property
    def _author(self) -> list[str]:
        """A runner has no name or address set."""
        stand_ins = {"user.name": "feedkeep", "user.email": os.environ.get("EMAIL", "feedkeep@localhost")}
        unset = {key: value for key, value in stand_ins.items() if not self.git.ask("config", key)}
        return [word for key, value in unset.items() for word in ("-c", f"{key}={value}")]

    def stage(self, names: Sequence[str]) -> dict[str, str]:
        """Gives each changed file with `A`, `M` or `D`."""
        names = [name for name in names if (self.git.root / name).exists()]
        if not names:
            return {}
        # A pattern such as `*.gz` among the user's global ones must not keep files out of the backup.
        litter = [f":(exclude)*{ending}" for ending in LITTER]
        self.git.run("-c", "core.excludesFile=", "add", "--all", "--", *names, *litter)
        return self._differences("--cached", "--", *names)

    def uncommitted(self, names: Sequence[str]) -> list[str]:
        present = [name for name in names if (self.git.root / name).exists()]
        return [name for name in present if self.git.run("status", "--porcelain", "--", name)]

    def _differences(self, *arguments: str) -> dict[str, str]:
        listing = self.git.output("diff", "--name-status", "--no-renames", "--relative", "-z", *arguments)
        words = listing.decode(errors="surrogateescape").split("\0")
        return dict(zip(words[1::2], words[::2], strict=False))

    def commit(self, names: Sequence[str], message: str) -> str:
        """Whatever else the user has staged stays staged."""
        self.git.run(*self._author, "commit", "--quiet", "--file=-", "--", *names, stdin=message.encode())
        return self.git.run("rev-parse", "HEAD")

    def commit_tree(self, tree: str, parents: Sequence[str], message: str) -> str:
        flags = [word for parent in parents for word in ("-p", parent)]
        return self.git.run(*self._author, "commit-tree", *flags, tree, stdin=message.encode())

    def upstream(self) -> Upstream:
        branch = self.git.ask("symbolic-ref", "--short", "--quiet", "HEAD")
        if not branch:
            raise GitError("no branch is checked out, so there is none to sync. Run `git switch main`")
        remotes = self.git.run("remote").split()
        if not remotes:
            raise GitError(
                "the changes are committed, but there is no remote to sync with. "
                "Add one with `git remote add origin URL`"
            )
        remote = self.git.ask("config", f"branch.{branch}.remote")
        if remote in remotes and (merge := self.git.ask("config", f"branch.{branch}.merge")):
            return Upstream(remote, merge.removeprefix("refs/heads/"))
        return Upstream("origin" if "origin" in remotes else remotes[0], branch)

    def fetch(self, upstream: Upstream, *flags: str) -> str | None:
        """The remote's newest commit, or None if it does not have the branch yet."""
        name = f"refs/heads/{upstream.branch}"
        try:
            self.git.run("fetch", "--quiet", *flags, upstream.remote, f"+{name}:{upstream.tracking}")
        except GitError as error:
            if self.git.ask("ls-remote", upstream.remote, name) == "":
                return None
            raise GitError(
                f"cannot pull from {upstream.remote}. Your changes are committed here; "
                f"check the network and your access, and sync again. {error}"
            ) from None
        return self.git.commit_of(upstream.tracking)

    def common_commit(self, upstream: Upstream, ours: str, theirs: str) -> str | None:
        """A shallow clone fetches more history only if it must. None if the two began apart."""
        for deepening in DEEPENINGS:
            base = self.git.ask("merge-base", ours, theirs)
            if base or self.git.run("rev-parse", "--is-shallow-repository") == "false":
                return base
            self.fetch(upstream, deepening)
        return self.git.ask("merge-base", ours, theirs)

    def advance(self, old: str, new: str) -> None:
        """Move the branch and the work tree to a descendant."""
        self.git.ask("update-index", "-q", "--refresh")
        try:
            self.git.run("read-tree", "--dry-run", "-m", "-u", old, new)
        except GitError as error:
            raise GitError(
                "a file that you have not committed is in the way of the other clone's. Nothing was "
                f"merged; commit or move it, and sync again. {error}"
            ) from None
        try:
            self.git.run("read-tree", "-m", "-u", old, new)
            self.git.run("update-ref", "-m", "feedkeep sync", "HEAD", new, old)
        except (GitError, KeyboardInterrupt):
            self._undo(old, new)
            raise

    def _undo(self, old: str, new: str) -> None:
        """The dry run has shown that none of these files held uncommitted work."""
        differences = self._differences(old, new)
        added = [path for path, status in differences.items() if status == "A"]
        for path in added:
            (self.git.root / path).unlink(missing_ok=True)
        self._for_paths(added, "reset", "--quiet", old)
        self._for_paths(sorted(differences.keys() - added), "checkout", old)

    def _for_paths(self, paths: list[str], *arguments: str) -> None:
        if paths:
            flags = ["--pathspec-from-file=-", "--pathspec-file-nul"]
            listing = "\0".join(paths).encode(errors="surrogateescape")
            self.git.run("--literal-pathspecs", *arguments, *flags, stdin=listing)

    def push(self, upstream: Upstream, is_first: bool) -> None:
        flags = ["--set-upstream"] if is_first else []
        self.git.run("push", "--quiet", *flags, upstream.remote, f"HEAD:refs/heads/{upstream.branch}")
