import errno
import stat

import pytest
from django.core.management import CommandError, call_command

from accounts.owner import local_owner
from corpus import commands
from corpus.errors import Refused
from corpus.formats.errors import FormatError
from corpus.models import Corpus, Role
from tests.dittograph.running import query, run, start


def test_help_lists_our_commands_and_touches_nothing(tmp_path):
    printed = run(tmp_path / "data", "--help")
    assert "serve              Run the web app" in printed
    assert "import_exercises" in printed and "runserver" not in printed
    assert run(tmp_path / "data", "--version").startswith("dittograph 0.")
    assert not (tmp_path / "data").exists()


def test_first_commands_at_once_set_one_private_database_up(tmp_path):
    tmp_path.chmod(0o755)
    processes = [start(tmp_path, "sign_in_link") for _ in range(3)]
    assert [(process.communicate()[1], process.returncode) for process in processes] == [("", 0)] * 3
    assert query(tmp_path / "dittograph.sqlite3", "SELECT username FROM auth_user") == [("local-owner",)]
    modes = [stat.S_IMODE((tmp_path / name).stat().st_mode) for name in (".", "secret-key", "dittograph.sqlite3")]
    assert modes == [0o700, 0o600, 0o600]


def test_an_older_database_is_copied_and_upgraded_and_a_newer_one_refused(tmp_path):
    database, last = tmp_path / "dittograph.sqlite3", "SELECT max(name) FROM django_migrations WHERE app = 'auth'"
    run(tmp_path, "add_account", "editor")
    run(tmp_path, "migrate", "auth", "0011", "--skip-checks")

    assert "Upgrading" in run(tmp_path, "sign_in_link", "editor")
    (copy,) = (tmp_path / "backups").iterdir()
    assert query(copy, last) < query(database, last)
    assert query(copy, "SELECT username FROM auth_user") == [("editor",)]

    query(database, "INSERT INTO django_migrations (app, name, applied) VALUES ('corpus', '9999_next', '2030-01-01')")
    assert "newer Dittograph" in run(tmp_path, "sign_in_link", status=2)


@pytest.mark.parametrize(
    ("error", "message"),
    [
        (Refused("That section is locked."), "That section is locked."),
        (FormatError("Line 3 has no gap."), "Line 3 has no gap."),
        (FileNotFoundError(errno.ENOENT, "No such file or directory", "bank.csv"), "bank.csv: No such file"),
        (OSError(errno.ENOSPC, "No space left on device"), "The disk is full"),
    ],
)
def test_what_a_person_can_mend_ends_a_command_with_a_message(db, error, message):
    class Failing(commands.Command):
        def handle(self, *args, **options):
            raise error

    with pytest.raises(CommandError, match=message) as caught:
        call_command(Failing())
    assert caught.value.returncode == 2


def test_a_corpus_is_found_by_name_or_id_and_never_guessed(corpus, outsider):
    assert commands.corpus_named("Course") == commands.corpus_named(str(corpus.pk)) == corpus
    twin = Corpus.start("Course", outsider.pk)
    with pytest.raises(Refused, match=rf"{corpus.pk} \(made.*; {twin.pk} \(made"):
        commands.corpus_named("Course", create_for=local_owner)
    for unknown in ("Kurs", "9" * 30):
        with pytest.raises(Refused, match="There are: “Course”"):
            commands.corpus_named(unknown)


def test_a_corpus_made_by_a_command_belongs_to_the_local_owner(db):
    member = commands.corpus_named("Kurs", create_for=local_owner).members.get()
    assert (member.user, member.role) == (local_owner(), Role.OWNER)
    assert not member.user.has_usable_password()
    with pytest.raises(Refused, match="needs a name"):
        commands.corpus_named(" ", create_for=local_owner)


def test_output_is_utf8_where_the_system_would_choose_an_encoding_that_lacks_the_letters(tmp_path):
    bank = tmp_path / "bank.csv"
    bank.write_text("text,language\nМы идём в [парк].,ru\n", encoding="utf-8")
    options = {"env": {"PYTHONIOENCODING": "cp1252"}, "encoding": "utf-8"}
    assert "[парк]" in run(tmp_path / "data", "import_exercises", bank, "--corpus", "Course", "--dry-run", **options)
