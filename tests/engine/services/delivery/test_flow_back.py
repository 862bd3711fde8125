"""What the owner does in their own tool."""

import subprocess
from dataclasses import replace
from datetime import date

from inboxtui.domain import Status
from inboxtui.sinks import owner_files
from inboxtui.sinks.caldav import CalDav
from tests.fixtures.queue import task

BILL = "Pay the water bill"


def test_an_item_that_is_ticked_there_is_done_here_until_it_is_unticked(desk, tool):
    bill = desk.accept(task(BILL, "2026-03-15"))
    desk.survey()
    for step, status in ((tool.finish, Status.DONE), (tool.reopen, Status.ACCEPTED), (tool.finish, Status.DONE)):
        step()
        result = desk.survey()
        assert (desk.one(bill).status, result.problems, result.notices) == (status, {}, [])
    assert desk.one(bill).done_in == tool.sink["type"]
    assert desk.outbox.pending() == desk.outbox.left_alone() == {}
    desk.review.accept([bill])
    desk.survey()
    assert (desk.one(bill).status, tool.items()) == (Status.ACCEPTED, [(BILL, False)])


def test_todoman_finishes_an_item_for_every_sink(desk, use, todoman):
    todo, _ = use("todotxt", "ical")
    bill = desk.accept(subject="Your water bill")
    desk.survey()
    (listed,) = todoman("list")
    assert listed["description"] == f"From the mail “Your water bill” (inboxtui open {bill})"
    todoman("done", str(listed["id"]))
    assert desk.survey().notices == []
    assert (desk.one(bill).status, todo.items()) == (Status.DONE, [(BILL, True)])


def test_a_line_that_went_straight_to_done_txt_is_done_and_can_be_accepted_again(desk, use):
    todo = use("todotxt")
    bill = desk.accept()
    desk.survey()
    todo.finish()
    archive = todo.path.rename(todo.path.with_name("done.txt"))
    todo.clear()
    archived = archive.read_text()
    desk.survey()
    assert (desk.one(bill).status, desk.outbox.left_alone()) == (Status.DONE, {})
    desk.review.accept([bill])
    desk.survey()
    desk.survey()
    assert (desk.one(bill).status, todo.items(), archive.read_text()) == (Status.ACCEPTED, [(BILL, False)], archived)


def test_a_removed_item_is_not_done(desk, tool):
    bill = desk.accept()
    desk.survey()
    tool.clear()
    desk.survey()
    assert (desk.one(bill).status, desk.outbox.left_alone()) == ("accepted", {bill: f"removed in {tool.sink['type']}"})


def test_a_line_that_was_gone_for_a_while_is_taken_back_once_it_returns(desk, use):
    todo = use("todotxt")
    desk.accept()
    desk.survey()
    text = todo.path.read_text()
    todo.clear()
    desk.review.undo()
    desk.survey()
    todo.path.write_text(text)
    desk.survey()
    assert todo.items() == []


def test_looking_at_an_unchanged_sink_reads_no_item_and_writes_nothing(desk, tool, monkeypatch):
    desk.accept()
    for _ in range(3):
        desk.survey()
    version, asked, exchange = desk.store.data_version(), [], CalDav._exchange
    monkeypatch.setattr(CalDav, "_exchange", lambda *all: (asked.append(all[3].get("Depth")), exchange(*all))[1])
    monkeypatch.setattr(owner_files, "read", asked.append)
    monkeypatch.setattr(subprocess, "run", lambda *command, **_: asked.append(command))
    assert desk.survey().problems == {}
    assert (asked, desk.store.data_version()) == (["0"] if "url" in tool.sink else [], version)


def test_a_new_day_reaches_an_item_beside_what_the_owner_added(desk, tool):
    bill = desk.accept(task(BILL, "2026-03-15"))
    desk.settle()
    tool.decorate()
    for text in ("Pay the gas bill", "Pay both bills"):
        desk.review.edit(bill, replace(desk.one(bill).finding, text=text, due=date(2026, 3, 20)))
        assert desk.deliver().notices == []
        assert text in tool.items()[0][0] and tool.is_decorated()
    desk.review.dismiss([bill])
    desk.settle()
    assert tool.is_decorated()


def test_accepting_an_accepted_item_that_was_removed_delivers_it_again(desk, tool):
    bill = desk.accept()
    desk.survey()
    tool.clear()
    desk.survey()
    for _ in range(2):
        desk.review.accept([bill])
        desk.settle()
    assert (len(tool.items()), desk.outbox.left_alone()) == (1, {})
