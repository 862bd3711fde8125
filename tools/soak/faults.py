"""Each fault is a function of the world that returns whether it struck."""

import contextlib
import resource
import time

import psutil

from tests.servers.dovecot import wait_until
from tests.servers.proxy import Link
from tools.soak.mails import Sort
from tools.soak.world import RECOVERY_SECONDS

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
_STRIKE_SECONDS = 30


def kill_worker(world):
    worker = world.daemon()
    world.pause(1)
    worker.kill()
    return True


def kill_worker_mid_command(world):
    worker = world.daemon()
    return _mid_command(world, lambda _: worker.kill())


def kill_model(world):
    children = wait_until(lambda: world.processes("hosting.child"), RECOVERY_SECONDS)
    world.pause(1)
    for child in children:
        with contextlib.suppress(psutil.NoSuchProcess):
            child.kill()
    return True


def hang_model(world):
    mail = _deliver(world, Sort.STALL)
    return wait_until((world.folder / mail.subject).exists, RECOVERY_SECONDS)


def crash_model(world):
    mail = _deliver(world, Sort.POISON)
    return wait_until(lambda: (stored := world.stored(mail)) and bool(stored.attempts), RECOVERY_SECONDS)


def cut_mid_command(world):
    return _mid_command(world, world.random.choice([Link.cut, Link.lose_answer]))


def silence_mid_command(world):
    return _mid_command(world, Link.silence)


def cut_mid_idle(world):
    return _trap(world, rb"IDLE\r\n", Link.lose_answer)


def silence_mid_idle(world):
    return _trap(world, rb"\ADONE\r\n", Link.silence)


def restart_server(world):
    world.pause(1)
    world.server.restart()
    return True


def change_uidvalidity(world):
    world.pause(1)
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
    world.pause(1)
    worker.rlimit(resource.RLIMIT_FSIZE, (0, usual[1]))
    time.sleep(1)
    for process in (worker, *worker.children()):
        with contextlib.suppress(psutil.NoSuchProcess):
            process.rlimit(resource.RLIMIT_FSIZE, usual)
    return True


def start_second_daemon(world):
    world.daemon()
    return world.command("watch").wait(RECOVERY_SECONDS) == 1


KILLING_THE_WORKER = [kill_worker, kill_worker_mid_command]
OTHERS = [
    kill_model,
    hang_model,
    crash_model,
    cut_mid_command,
    silence_mid_command,
    cut_mid_idle,
    silence_mid_idle,
    restart_server,
    change_uidvalidity,
    move_mid_fetch,
    expunge_mid_fetch,
    flag_everything,
    expire_token,
    fill_disk,
    start_second_daemon,
]


def plan(random, count):
    """Every kind in turn, shuffled, with all that kill the worker in the first half."""
    kinds = [*KILLING_THE_WORKER, *OTHERS]
    chosen = [kinds[index % len(kinds)] for index in range(count)]
    random.shuffle(chosen)
    chosen.sort(key=lambda fault: fault not in KILLING_THE_WORKER)
    first_half = chosen[: count // 2]
    random.shuffle(first_half)
    return first_half + chosen[count // 2 :]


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
