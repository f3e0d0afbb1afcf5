"""Building a stored version into a program that this worker can run."""

from bots.packages import BuildError, Package, Program, read_stored
from bots.sandbox import SandboxError
from ladder.submissions.models import Version
from ladder.workers.registration import workshop


def package_of(version: Version) -> Package:
    if not version.source.archive:
        raise SandboxError(f"The source of {version} went with its owner's account.")
    return read_stored(bytes(version.source.archive), version.entry)


def program_of(version: Version) -> Program:
    """Build a ready version, unless it is in the cache."""
    try:
        program = workshop().built(version.digest) or workshop().build(package_of(version))
    except BuildError as error:
        # It built for its trial, so the author isn't to blame.
        raise SandboxError(f"{version} no longer builds on this worker: {error}") from error
    # Its row decides, since an earlier release ignored `variants` in bot.toml.
    return program.with_variants(version.variants)
