"""Exporting the story, and backups."""

import os
from datetime import datetime, timedelta

import pytest

from gmassist.campaign import backups
from gmassist.campaign.export import evenings, markdown
from gmassist.game import Game
from tests.any_game import GAMES, SECRET_HEALTH, new_game, play


def story(game, **options):
    return markdown(game.campaign, game.table, evenings(game.campaign), **options)


@pytest.mark.parametrize("ruleset", GAMES)
def test_the_players_version_holds_no_secret(ruleset):
    game = new_game(ruleset)
    pool = game.rules.stat[game.rules.health[0]].label
    play(game, f"add player Oda with {pool} 9", f"add npc Brute with {pool} {SECRET_HEALTH}")
    play(
        game,
        f"add npc Lurker with {pool} 5",
        "Lurker takes 1 damage",
        "hide Lurker",
        "note the code is 4471",
        "secretly roll 1d6+88800",
    )
    play(game, "add DC vault 977", "start combat", "Brute takes 1 damage", "Lurker is dead", "end combat")
    for secret in ("Lurker", "4471", "888", "977", str(SECRET_HEALTH)):
        assert secret in story(game, players=False)
        assert secret not in story(game, players=True)
    assert "A fight with Brute." in story(game, players=True, log=False)


def test_evenings_hold_only_what_stands():
    game = Game()
    play(
        game,
        "note before",
        "start a game night",
        "note first",
        "start a game night",
        "note second",
        "note slip",
        "undo",
    )
    found = evenings(game.campaign)
    assert [evening.number for evening in found] == [0, 1, 2]
    assert markdown(game.campaign, game.table, found[2:], players=False, log=False).endswith(
        f"## {found[2].title}\n\n- second\n"
    )


@pytest.mark.parametrize(
    "note, written",
    [
        ("<b>x</b> & *y* [a](b) `c`", r"&lt;b&gt;x&lt;/b&gt; &amp; \*y\* \[a\](b) \`c\`"),
        ("#big | ~~no~~ _u_ \\", r"\#big \| \~\~no\~\~ \_u\_ \\"),
        ("1. first at www.a.example", r"1\. first at www\.a.example"),
        ("---x", r"\---x"),
    ],
)
def test_a_users_text_stays_text(note, written):
    game = Game()
    play(game, f"note {note}")
    assert story(game, players=False, log=False).splitlines()[-1] == f"- {written}"


class Clock:
    def __init__(self):
        self.now = datetime(2031, 3, 1, 19)

    def __call__(self):
        return self.now


def test_backups_are_made_as_play_goes_on_and_thinned_out(tmp_path):
    path, clock = tmp_path / "Drift.gmassist", Clock()
    with Game(path) as game:
        game.subscribe(backups.Keeper(game.campaign, clock).check)
        for day in range(1, 8):
            for minute in range(0, 130, 20):
                clock.now = datetime(2031, 3, day, 19) + timedelta(minutes=minute)
                play(game, f"note day {day} minute {minute}")
    kept = [f"{backup.made:%d %H:%M}" for backup in backups.backups(path)]
    assert kept == ["07 21:00", "07 20:20", "07 19:40", "06 21:00", "05 21:00", "04 21:00", "03 21:00"]


def test_a_backup_opens_as_a_new_campaign_even_when_its_own_is_gone(tmp_path):
    path = tmp_path / "Drift.gmassist"
    with Game(path) as game:
        game.subscribe(backups.Keeper(game.campaign).check)
        play(game, "add player Oda with HP 9")
    path.unlink()
    (backup,) = backups.backups()
    before, copies = backup.path.read_bytes(), [backups.restored(backup) for _ in range(2)]
    with Game(copies[0]) as game:
        play(game, "Oda takes 1 damage")
    assert copies[0] != copies[1] and backup.campaign == "Drift" and backup.path.read_bytes() == before


def test_opening_an_unchanged_campaign_makes_no_further_backup(tmp_path):
    path, clock = tmp_path / "Drift.gmassist", Clock()
    with Game(path) as game:
        play(game, "note one")
        backups.Keeper(game.campaign, clock).check()
    os.utime(path, (1, 1))
    clock.now += timedelta(days=1)
    with Game(path) as game:
        backups.Keeper(game.campaign, clock).check()
    assert len(backups.backups(path)) == 1


def test_play_goes_on_where_no_backup_can_be_made(tmp_path, scratch_home, caplog):
    (scratch_home / "backups").write_text("in the way")
    with Game(tmp_path / "Drift.gmassist") as game:
        game.subscribe(backups.Keeper(game.campaign).check)
        play(game, "note one")
    assert "No backup" in caplog.text
