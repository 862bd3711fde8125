"""Each fault is a function of the world that returns whether it struck."""

import contextlib
import itertools
import os
import resource
import shutil
import subprocess
import sys
import time

import psutil

from inboxtui.engine.worker.requests.status import Reload
from tests.servers.dovecot import wait_until
from tests.servers.maildir import MaildirUser
from tests.servers.proxy import Link
from tools.soak.mails import Sort
from tools.soak.world import MODEL_SECONDS, RECOVERY_SECONDS

# Each command, and a mail that makes the worker send it.
_COMMANDS = {
    rb"UID SEARCH": Sort.CHATTER,
    rb"PEEK\[HEADER\]": Sort.TODO,
    rb"PEEK\[\]": Sort.TODO,
    rb"UID STORE": Sort.RECEIPT,
    rb"UID COPY": Sort.RECEIPT,
    rb"UID MOVE": Sort.RECEIPT,
    rb"inboxtui\.invalid": Sort.GREETING,
}
_STRIKE_SECONDS = 60
_LONGEST_PAUSE = 0.5
_FILED_FOLDERS = 5


def kill_worker(world):
    worker = world.daemon()
    world.pause(_LONGEST_PAUSE)
    worker.kill()
    return True


def kill_worker_mid_command(world):
    worker = world.daemon()
    return _mid_command(world, lambda _: worker.kill())


def kill_model(world):
    children = wait_until(lambda: world.processes("model_process"), RECOVERY_SECONDS)
    world.pause(_LONGEST_PAUSE)
    for child in children:
        with contextlib.suppress(psutil.NoSuchProcess):
            child.kill()
    return True


def hang_model(world):
    mail = _deliver(world, Sort.STALL)
    return wait_until((world.folder / mail.subject).exists, MODEL_SECONDS)


def crash_model(world):
    mail = _deliver(world, Sort.POISON)
    return wait_until(lambda: (stored := world.stored(mail)) and bool(stored.attempts), MODEL_SECONDS)


def cut_mid_command(world):
    return _mid_command(world, world.random.choice([Link.cut, Link.lose_answer]))


def silence_mid_command(world):
    return _mid_command(world, Link.silence)


def cut_mid_idle(world):
    return _trap(world, rb"IDLE\r\n", Link.lose_answer)


def silence_mid_idle(world):
    return _trap(world, rb"\ADONE\r\n", Link.silence)


def restart_server(world):
    world.pause(_LONGEST_PAUSE)
    world.server.restart()
    return True


def change_uidvalidity(world):
    world.pause(_LONGEST_PAUSE)
    world.user.renumber(world.random.choice(["INBOX", "INBOX", "Lists", "Receipts", "Copies"]))
    return True


def move_mid_fetch(world):
    return _mid_fetch(world, Sort.TODO, lambda uid: world.user.move(uid, "Archive"))


def expunge_mid_fetch(world):
    return _mid_fetch(world, Sort.DOOMED, world.user.expunge)


def flag_everything(world):
    for on in (True, False):
        world.user.flag("1:*", "\\Flagged", on=on)
    return True


def expire_token(world):
    world.token_file.write_text("expired")
    refused = world.proxy.on(rb"AUTHENTICATE XOAUTH2", lambda _: None)
    world.proxy.cut()
    struck = refused.wait(_STRIKE_SECONDS)
    world.token_file.write_text(world.user.password)
    return struck


def fill_disk(world):
    worker = world.daemon()
    usual = worker.rlimit(resource.RLIMIT_FSIZE)
    world.pause(_LONGEST_PAUSE)
    worker.rlimit(resource.RLIMIT_FSIZE, (0, usual[1]))
    time.sleep(1)
    for process in (worker, *worker.children()):
        with contextlib.suppress(psutil.NoSuchProcess):
            process.rlimit(resource.RLIMIT_FSIZE, usual)
    return True


def start_second_daemon(world):
    world.daemon()
    return world.command("watch").wait(RECOVERY_SECONDS) == 1


def starve_model(world):
    """Other programs take its core for longer than a hang is allowed. That must cost the mail no attempt."""
    mail = _deliver(world, Sort.SLOW)
    toiling = world.folder / mail.subject
    wait_until(toiling.exists, MODEL_SECONDS)
    models, core = world.processes("model_process"), [min(os.sched_getaffinity(0))]
    with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as burner:
        try:
            psutil.Process(burner.pid).cpu_affinity(core)
            for model in models:
                model.cpu_affinity(core)
                model.nice(19)
            time.sleep(world.hang_seconds + 2)
        finally:
            burner.kill()
            toiling.unlink()
    wait_until(lambda: world.stored(mail).outcome, MODEL_SECONDS)
    if world.stored(mail).attempts:
        world.wrong.append(f"the model was taken for hung while it worked on {mail.subject}")
    # Only root may give a process its priority back.
    return kill_model(world)


def file_during_outage(world):
    mailbox = f"Filed {world.random.randrange(_FILED_FOLDERS)}"
    world.proxy.refusing = True
    world.proxy.cut()
    if mailbox not in world.mailboxes:
        world.user.create(mailbox)
        world.mailboxes.append(mailbox)
    world.user.deliver_many([world.write(Sort.TODO).raw], mailbox)
    world.pause(_LONGEST_PAUSE)
    world.proxy.refusing = False
    return True


def repoint_maildir(world):
    """The other folder holds the same mail and one more, all older than the last sync."""
    old = world.maildir.root
    world.maildir = MaildirUser(old.with_name("Mail" if old.name != "Mail" else "Other mail"))
    shutil.copytree(old / "new", world.maildir.root / "new", dirs_exist_ok=True)
    mail = world.write(Sort.TODO, on_server=False)
    (world.maildir.root / "new" / str(mail.number)).write_bytes(mail.raw)
    # The wrong folder changed last, so its cursor would pass over the right one's mail.
    (old / "new").touch()
    world.pause(_LONGEST_PAUSE)
    _reload(world)
    shutil.rmtree(old)
    return True


def send_second_matter(world):
    """One sender's two errands for one day, and another sender's with the same calendar UID."""
    first = _deliver(world, Sort.TODO)
    twins = (world.write(Sort.TODO, sender=first.number), world.write(Sort.TODO, uid=first.number))
    world.user.deliver_many(twin.raw for twin in twins)
    return True


def take_sink_away(world):
    """As when the disk that it is on is unmounted."""
    file = world.random.choice(world.todo_files)
    if not (file.exists() and file.stat().st_size):
        return False
    away = file.parent.rename(world.folder / "away")
    time.sleep(1)
    if file.parent.exists():
        world.wrong.append(f"{file} was made anew while it was away")
        shutil.rmtree(file.parent)
    away.rename(file.parent)
    return True


def reorder_sinks(world):
    world.todo_files.reverse()
    _reload(world)
    return True


def fail_restore(world):
    """From a backup that is cut short, or onto a full disk. The audit finds whatever the store then lost."""
    backup, is_cut = world.folder / "backup", world.random.random() < 0.5
    backup.unlink(missing_ok=True)
    if world.command("backup", backup).wait(RECOVERY_SECONDS):
        return False
    half = backup.stat().st_size // 2
    if is_cut:
        os.truncate(backup, half)
    worker = world.daemon()
    world.may_connect.clear()
    try:
        worker.kill()
        if not world.command("restore", backup, largest_file=None if is_cut else half).wait(RECOVERY_SECONDS):
            world.wrong.append("a restore that cannot have worked exited with 0")
    finally:
        world.may_connect.set()
    return True


KILLING_THE_WORKER = [kill_worker, kill_worker_mid_command, fail_restore]
# How often each comes. Those that must wait out a time limit or load a model are rarer, to keep the soak short.
WEIGHTS = {
    kill_worker: 3,
    kill_worker_mid_command: 4,
    fail_restore: 1,
    kill_model: 2,
    hang_model: 1,
    crash_model: 1,
    starve_model: 1,
    cut_mid_command: 20,
    silence_mid_command: 4,
    cut_mid_idle: 6,
    silence_mid_idle: 4,
    restart_server: 4,
    change_uidvalidity: 6,
    move_mid_fetch: 8,
    expunge_mid_fetch: 6,
    flag_everything: 2,
    expire_token: 3,
    fill_disk: 4,
    start_second_daemon: 1,
    file_during_outage: 4,
    repoint_maildir: 3,
    send_second_matter: 5,
    take_sink_away: 4,
    reorder_sinks: 3,
}


def plan(random, count):
    """Every kind once and then by its weight, shuffled, with all that kill the worker in the first half."""
    turns = [fault for turn in range(max(WEIGHTS.values())) for fault, weight in WEIGHTS.items() if turn < weight]
    chosen = list(itertools.islice(itertools.cycle(turns), count))
    random.shuffle(chosen)
    chosen.sort(key=lambda fault: fault not in KILLING_THE_WORKER)
    first_half = chosen[: count // 2]
    random.shuffle(first_half)
    return first_half + chosen[count // 2 :]


def _reload(world):
    world.configure()
    world.daemon()
    world.ask(Reload())


def _deliver(world, sort):
    mail = world.write(sort)
    world.user.deliver_many([mail.raw])
    return mail


def _mid_command(world, fault):
    command, sort = world.random.choice(list(_COMMANDS.items()))
    return _trap(world, command, fault, lambda: _deliver(world, sort))


def _mid_fetch(world, sort, meddle):
    uid = world.user.deliver(world.write(sort).raw)
    return _trap(world, rb"UID FETCH %d \(UID BODY\.PEEK\[\]" % uid, lambda _: meddle(uid))


def _trap(world, pattern, fault, bait=lambda: None):
    sprung = world.proxy.on(pattern, fault)
    bait()
    struck = sprung.wait(_STRIKE_SECONDS)
    world.proxy.disarm()
    return struck
