"""The command and the make include never lose a save, and never ship one unasked."""

import contextlib
import hashlib
import re
import resource
import shutil
import socket
import subprocess
from pathlib import Path

import pytest

import harness
from harness import ROOT, TILEBOOT, build_game, user_environment
from harness.monitor import Monitor
from kernel.kernel_games import game
from kernel.storage.save_format import header_of, number_in, put_save, save_file

COUNTER = (ROOT / "tests/kernel/games/counter.c").read_text()
IMAGE = Path("build/game.iso")


@pytest.fixture(autouse=True)
def data(tmp_path, monkeypatch):
    """The command's folder, which is this test's own."""
    monkeypatch.setenv("TEST_DATA_HOME", str(tmp_path / "data"))
    return tmp_path / "data/tileboot"


@pytest.fixture(scope="module")
def counter(tmp_path_factory):
    return build_game(tmp_path_factory.mktemp("counter"), COUNTER)


def tileboot(*arguments, **options):
    return harness.tileboot(*arguments, **options).stdout


def refusal(*arguments):
    result = harness.tileboot(*arguments, check=False)
    assert result.returncode == 1
    return result.stderr


def make(*arguments, folder="."):
    """After a shell's cd, which tells programs of any link on the way."""
    return harness.run("sh", "-c", 'cd "$0" && exec make "$@"', folder, *arguments).stdout


def start_game(folder=".", makefile="", source=COUNTER):
    Path(folder).mkdir(exist_ok=True)
    Path(folder, "game.c").write_text(source)
    Path(folder, "Makefile").write_text(
        f"OPTIONS := --small-saves\n{makefile}\ninclude $(shell tileboot sdk)/tileboot.mk\n")


def new_counter(folder):
    tileboot("new", folder)
    Path(folder, "game.c").write_text(COUNTER)


def first_read(said):
    return int(re.search(r"^read (\d+)", said, re.MULTILINE)[1])


def path_after(words, said):
    return Path(re.search(f"{words} (/.*)", said)[1])


def give(name, number):
    Path(name).write_bytes(save_file(number))
    return name


class Playing:
    """`tileboot run` of the counter, which saves only when it is told to."""

    def __init__(self, process, monitor):
        self.process, self.monitor, self.said = process, monitor, ""

    def wait_for(self, pattern):
        for line in self.process.stdout:
            self.said += line
            if re.match(pattern, line):
                return line.strip()
        raise AssertionError(self.said)

    def save(self):
        self.monitor.tap("s")
        return self.wait_for(r"(kept|held) \d+")

    def end(self):
        self.monitor.tap("esc")
        self.said += self.process.stdout.read()
        assert self.process.wait() == 0


@contextlib.contextmanager
def playing(*arguments):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = str(probe.getsockname()[1])
    with socket.socket(socket.AF_UNIX) as connection, contextlib.ExitStack() as stack:
        name = f"qmp-{port}"
        process = stack.enter_context(subprocess.Popen(
            [TILEBOOT, "run", *arguments, "--boot", "game.wait=on", "--vnc", port, "--qemu",
             f"-qmp unix:{name},server=on,wait=off"],
            env=user_environment(), text=True, restore_signals=False,
            stdout=subprocess.PIPE, stderr=subprocess.STDOUT))
        stack.callback(process.terminate)
        play = Playing(process, None)
        play.wait_for("ready")
        connection.connect(name)
        play.monitor = Monitor(connection)
        yield play


def test_the_makers_save_stays_out_of_the_image():
    start_game(makefile="ID := mine")
    make()
    built = IMAGE.read_bytes()
    said = tileboot("run", IMAGE)
    assert IMAGE.read_bytes() == built
    assert number_in(path_after("save is kept in", said)) == 1
    assert str(path_after("save is kept in", said)) in refusal("saves", IMAGE, "-o", "out.sav")

    Path("game.c").write_text(COUNTER + "/* edited */\n")
    assert "the image holds none" in make()
    assert number_in(IMAGE) == 0
    assert [first_read(tileboot("run", IMAGE)), first_read(make("run"))] == [1, 2]


def test_another_game_built_to_the_same_name_starts_afresh(counter):
    other = shutil.copy(counter, "other.elf")
    for kernel, number in (counter, 0), (other, 0), (counter, 1):
        tileboot("build", "--kernel", kernel, "-o", "a.img")
        assert first_read(tileboot("run", "a.img")) == number


def test_make_takes_out_a_save_that_a_virtual_machine_has_made():
    start_game()
    make()
    assert "IMAGE" not in make()
    put_save(IMAGE, 5)
    said = make()
    assert number_in(IMAGE) == 0 and "IMAGE" not in make()
    make("clean")
    assert number_in(path_after("is now in", said)) == 5


@pytest.mark.parametrize("given, holds", [("old.sav", 3), ("empty.img", 0), (None, 0)])
def test_a_build_sets_aside_the_save_that_it_replaces(counter, data, given, holds):
    give("old.sav", 3)
    tileboot("build", "--kernel", counter, "-o", "empty.img")
    for number in 8, 9:
        put_save(shutil.copy("empty.img", "a.img"), number)
        said = tileboot("build", "--kernel", counter, *(["--saves", given] if given else []),
                        "-o", "a.img")
        assert number_in("a.img") == holds
        assert number_in(path_after("is now in", said)) == number
    assert sorted(map(number_in, data.glob("set-aside/*"))) == [8, 9]


def test_a_build_that_cannot_set_a_save_aside_leaves_the_image(counter, data):
    tileboot("build", "--kernel", counter, "--saves", give("m.sav", 3), "-o", "a.img")
    data.parent.write_text("not a folder")
    assert "cannot be set aside" in refusal("build", "--kernel", counter, "-o", "a.img")
    assert number_in("a.img") == 3


def test_an_image_keeps_its_own_save_if_it_is_told_to(counter, data):
    tileboot("build", "--kernel", counter, "--saves", give("m.sav", 3), "-o", "a.img")
    said = tileboot("build", "--kernel", counter, "--saves", "a.img", "-o", "a.img")
    assert "the image holds the 4 bytes from a.img" in said
    assert number_in("a.img") == 3 and not data.exists()


def test_copying_a_save_out_sets_aside_the_one_that_it_replaces(counter):
    tileboot("build", "--kernel", counter, "--saves", give("m.sav", 3), "-o", "a.img")
    said = tileboot("saves", "a.img", "-o", give("out.sav", 9))
    assert number_in("out.sav") == 3 and number_in(path_after("is now in", said)) == 9
    assert "left alone" in refusal("saves", "m.sav", "-o", "a.img")


def test_make_notices_that_the_save_file_has_changed():
    start_game()
    for number in 3, 4:
        make("floppy", f"OPTIONS=--saves {give('m.sav', number)}")
        assert number_in("build/game.img") == number
    assert "IMAGE" not in make("floppy", "OPTIONS=--saves m.sav")


def test_an_image_with_a_save_starts_from_it_and_goes_on(counter):
    tileboot("build", "--kernel", counter, "--saves", give("m.sav", 7), "-o", "a.img")
    built = Path("a.img").read_bytes()
    assert first_read(tileboot("run", "--kernel", counter)) == 0
    assert first_read(tileboot("run", "a.img")) == 7
    assert first_read(tileboot("run", "--kernel", counter, "--saves", "a.img")) == 8
    assert first_read(tileboot("shot", "a.img", "-o", "a.png")) == 7
    assert Path("a.img").read_bytes() == built


def test_a_new_games_save_follows_it_to_another_folder():
    new_counter("first")
    assert first_read(make("run", folder="first")) == 0
    Path("first").rename("renamed")
    assert first_read(make("run", folder="renamed")) == 1
    Path("link").symlink_to("renamed")
    assert first_read(make("run", folder="link")) == 2
    new_counter("first")
    assert first_read(make("run", folder="first")) == 0
    assert first_read(tileboot("run", "--kernel", "renamed/build/checked/first.elf")) == 3


def save_as_0_2_0_did(data, kernel, number):
    digest = hashlib.sha256(bytes(Path.cwd() / kernel)).hexdigest()[:8]
    data.mkdir(parents=True)
    return give(data / f"{Path(kernel).name}-{digest}.sav", number)


@pytest.mark.parametrize("folder", ["real", "link"])
def test_a_game_that_gains_an_id_takes_its_save_over(data, folder):
    start_game("real")
    Path("link").symlink_to("real")
    save_as_0_2_0_did(data, f"{folder}/build/game.elf", 7)
    assert first_read(make("run", folder=folder)) == 7
    start_game("real", "ID := mine")
    assert first_read(make("run", folder=folder)) == 8
    assert [(path.name, number_in(path)) for path in data.iterdir()] == [("mine.sav", 9)]


def test_a_new_game_does_not_take_over_an_earlier_ones_save(data):
    save_as_0_2_0_did(data, "first/build/first.elf", 7)
    new_counter("first")
    assert first_read(make("run", folder="first")) == 0
    assert list(map(number_in, data.glob("set-aside/*"))) == [7]


def test_an_id_is_checked_and_does_not_come_from_the_environment(data):
    start_game()
    harness.run("make", "run", env=user_environment(ID="debian"))
    assert [path.name[:9] for path in data.iterdir()] == ["game.elf-"]
    for bad in "../mine", 'a "b" \\', "x" * 64:
        assert "an ID has at most 63" in harness.run("make", f"ID={bad}", check=False).stderr


def test_an_image_cannot_name_a_file_outside_the_folder(counter, data):
    image = bytearray(harness.build_image(Path("a.img"), "--kernel", counter).read_bytes())
    at = header_of(image) + 52
    image[at:at + 5] = b"../x\0"
    Path("a.img").write_bytes(image)
    tileboot("run", "a.img")
    assert list(data.parent.iterdir()) == [data] and len(list(data.iterdir())) == 1


def test_the_demo_has_an_id(data):
    assert path_after("save is kept in", tileboot("run")) == data / "tileboot-demo.sav"


def test_of_two_runs_the_second_to_save_is_refused_and_loses_nothing(counter):
    with playing("--kernel", counter) as first, playing("--kernel", counter) as second:
        assert [first.save(), first.save()] == ["kept 1", "kept 2"]
        assert second.save() == "held 1"
        assert first.save() == "kept 3"
        second.end()
    assert "not saved" in second.said and "save: written" not in second.said
    assert number_in(path_after("save is kept in", first.said)) == 3
    assert number_in(path_after("progress is in", second.said)) == 1


def test_a_smaller_struct_gets_the_start_of_the_save():
    start_game(source="""#include <tileboot.h>
        void game_main(void)
        {
            uint8_t bytes[] = {9, 9, 9};
            const size_t size = save_read(bytes, 2);
            log_print("%u bytes: %d %d %d", (unsigned)size, bytes[0], bytes[1], bytes[2]);
            frame_present();
        }""")
    assert "4 bytes: 5 6 9" in make("run", f"OPTIONS=--saves {give('m.sav', 0x08070605)}")


def test_an_image_may_be_moved_while_it_runs(counter):
    built = harness.build_image(Path("a.img"), "--kernel", counter).read_bytes()
    with playing("a.img") as play:
        moved = Path("a.img").rename("b.img")
        assert play.save() == "kept 1"
        play.end()
    assert not Path("a.img").exists() and moved.read_bytes() == built
    assert first_read(tileboot("run", moved)) == 1


def test_the_game_goes_on_when_the_host_has_no_room(counter):
    """A limit on the size of its files stands in for a full disk."""
    with playing("--kernel", counter, "--saves", "m.sav") as play:
        parent = play.process.pid
        worker = int(Path(f"/proc/{parent}/task/{parent}/children").read_text())
        assert play.save() == "kept 1"
        limits = resource.prlimit(worker, resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
        assert play.save() == "held 2"
        assert number_in("m.sav") == 1
        resource.prlimit(worker, resource.RLIMIT_FSIZE, limits)
        assert play.save() == "kept 3"
        play.end()
    assert "tileboot: not saved" in play.said and number_in("m.sav") == 3


def test_an_image_like_those_of_0_2_0_runs_with_its_save():
    """Its kernel does not ask for a save to be kept, and its header does not name its game."""
    kernel = game("unasking", "--wrap=keeper_keeps_save")
    for name, number in ("a.img", 7), ("b.img", 0), ("c.img", 0):
        image = bytearray(harness.build_image(Path(name), "--kernel", kernel).read_bytes())
        image[header_of(image) + 52] = 0
        Path(name).write_bytes(image)
        if number:
            put_save(name, number)
    assert [first_read(tileboot("run", f"{name}.img")) for name in "abcab"] == [7, 0, 0, 8, 1]


def test_a_game_that_never_saves_refuses_one():
    kernel = build_game(Path("game"), "#include <tileboot.h>\nvoid game_main(void) {}\n")
    assert "takes no saves" in refusal("run", "--kernel", kernel, "--saves", give("m.sav", 7))


def test_a_recording_does_not_replace_one(counter, free_port):
    assert "one of the inputs" in refusal("run", "--kernel", counter, "--vnc", str(free_port),
                                          "--saves", give("m.sav", 7), "--record", "m.sav")
    assert number_in("m.sav") == 7
