"""What a game gets of a map: objects, layers, properties and classes; and the report's notes."""

import json

import pytest

from tools.content.baking import bake, bake_one, export, refusal
from tools.content.maps import (FLIP_X, element, image_layer, layer, make_art, properties, save_map,
                                save_xml, tileset)
from tools.content.samples import json_map, save_json

SOLID = properties(solid=True)
SHEET = tileset("a.png")


@pytest.fixture(autouse=True)
def art(tmp_path):
    make_art(tmp_path / "a.png", 64, 32)


@pytest.fixture(params=["tmx", "json"])
def load(request, tmp_path):
    """Gives the world of a map, which Tiled has turned into JSON in one of the two runs."""
    def world(*children, **attributes):
        path = save_map(tmp_path / "m.tmx", (4, 4), *children, **attributes)
        return bake_one("--game", export(path, tmp_path / "m.json")
                        if request.param == "json" else path)
    return world


def thing(*children, **attributes):
    return element("object", *children, **attributes)


def fields(objects, *keys):
    return [tuple(each[key] for key in keys) for each in objects]


def texts(owner):
    return {name: value[0] for name, value in owner["properties"].items()}


def test_objects_know_their_layer_their_tile_and_whether_they_show(load):
    world = load(SHEET, element("objectgroup", properties(hp=4), thing(id=1), name="walls"),
                 layer([[0] * 4] * 4), image_layer("a.png", name="sky", offsetx=0, offsety=2),
                 element("objectgroup", thing(id=2, gid=3 | FLIP_X), thing(id=3, visible=0),
                         name="coins"),
                 element("group", element("objectgroup", thing(id=4), name="old"), visible=0))
    assert fields(world.objects, "layer", "visible", "tileset", "flip") == [
        ("walls", True, None, 0), ("coins", True, "set", 1), ("coins", False, None, 0),
        ("old", False, None, 0)]
    assert world.objects[1]["tile"]["id"] == 2
    assert fields(world.other_layers, "name", "objects", "visible", "offset") == [
        ("walls", [1], True, [0, 0]), ("sky", [], True, [0, 2]), ("coins", [2, 3], True, [0, 0]),
        ("old", [4], False, [0, 0])]
    assert texts(world.other_layers[0]) == {"hp": "4"}


def test_objects_have_their_shapes_points_angles_and_text(load):
    world = load(SHEET, element(
        "objectgroup", thing(element("polyline", points="0,0 40,0 40,20"), x=4, y=4),
        thing(x=32, y=0, width=30, height=4, rotation=90),
        thing(element("text", "Two\nlines &amp; é"), width=40, height=10),
        thing(properties(sprite=True), gid=2, x=32, y=16, width=16, height=16, rotation=-180),
        thing(element("ellipse"), x=1, y=2, width=6, height=8), thing(element("point"), x=5, y=6),
        thing(element("polygon", points="0,0 9,0 0,3"), x=20, y=20, rotation=270)))
    assert fields(world.objects, "shape", "bounds", "angle", "points", "text") == [
        ("polyline", [4, 4, 40, 20], 0, [[4, 4], [44, 4], [44, 24]], ""),
        ("rectangle", [28, 0, 4, 30], 256, [[32, 0], [32, 30], [28, 30], [28, 0]], ""),
        ("text", [0, 0, 40, 10], 0, [], "Two\nlines & é"),
        ("tile", [16, 16, 16, 16], 512, [[32, 32], [16, 32], [16, 16], [32, 16]], ""),
        ("ellipse", [1, 2, 6, 8], 0, [], ""), ("point", [5, 6, 0, 0], 0, [], ""),
        ("polygon", [20, 11, 3, 9], 768, [[20, 20], [20, 11], [23, 20]], "")]
    assert world.objects[1]["box"] == [32, 0, 30, 4]


def test_isometric_objects_are_projected(load):
    world = load(element("objectgroup", thing(width=16, height=16), thing(width=64, height=64),
                         thing(element("polyline", points="0,0 0,64")),
                         thing(element("point"), x=8, y=8)),
                 orientation="isometric", tile=(32, 16))
    assert [each["box"] for each in world.objects] == [
        [48, 0, 32, 16], [0, 0, 128, 64], [0, 0, 64, 32], [64, 8, 0, 0]]
    assert world.objects[0]["points"] == [[64, 0], [80, 8], [64, 16], [48, 8]]


def test_floats_are_fixed_and_references_lead_to_objects(load):
    def refer(name, to):
        return element("properties", element("property", name=name, type="object", value=to))
    world = load(element(
        "objectgroup", thing(id=9, name="door"), thing(id=2, name="key"),
        thing(properties(speed=-1.25, far=1e9), refer("opens", 9), refer("needs", 2),
              refer("unset", 0), id=5)))
    values = world.objects[2]["values"]
    assert (values["speed"][0], values["far"][0]) == (-81920, 2 ** 31 - 1)
    assert [values[name][1] for name in ("opens", "needs", "unset")] == ["door", "key", None]


LOOT = [{"": ["key", 0]}, {"": ["3", 3]}, {"": [{"": ["true", 1]}]}, {"hp": ["7", 7]},
        *[{"": [str(n), n]} for n in range(9)]]


def test_lists_and_capsules_in_tmx(tmp_path):
    items = (element("item", value="key"), element("item", type="int", value=3),
             element("item", element("item", type="bool", value="true"), type="list"),
             element("item", properties(hp=7), type="class"),
             *(element("item", str(n)) for n in range(9)))
    lists = element("properties", element("property", *items, name="loot", type="list"),
                    element("property", name="none", type="list"))
    chest, = bake_one("--game", save_map(tmp_path / "m.tmx", (1, 1), element(
        "objectgroup", thing(lists, element("capsule"), width=8, height=20)))).objects
    assert (chest["shape"], chest["properties"]) == ("capsule", {"loot": LOOT, "none": ["", 0]})


def test_lists_and_capsules_in_json(tmp_path):
    items = [("string", "key"), ("int", 3), ("list", [{"type": "bool", "value": True}]),
             ("class", {"hp": 7}), *(("int", n) for n in range(9))]
    loot = {"name": "loot", "type": "list", "value": [dict(type=t, value=v) for t, v in items]}
    chest, = bake_one("--game", save_json(tmp_path / "m.json", json_map(
        {"type": "objectgroup", "objects": [{"capsule": True, "properties": [loot]}]},
        tilesets=[]))).objects
    assert (chest["shape"], chest["properties"]) == ("capsule", {"loot": LOOT})


def tiled_class(name, uses, *more, **members):
    return {"name": name, "type": "class", "useAs": uses.split(),
            "members": [*more, *({"name": key, "value": value} for key, value in members.items())]}


def save_project(folder, *classes, **more):
    (folder / "game.tiled-project").write_text(json.dumps({"propertyTypes": classes, **more}))


def test_classes_give_defaults_from_the_project_above(tmp_path):
    leader = {"name": "leader", "type": "class", "propertyType": "Bat", "value": {"hp": 9}}
    save_project(tmp_path, tiled_class("Wall", "tile layer", solid=True),
                 tiled_class("Bat", "object property", hp=5, speed=2),
                 tiled_class("Swarm", "object", leader), tiled_class("Cave", "map tileset", dark=1))
    stats = element("properties", element("property", properties(hp=7), name="stats", type="class",
                                          propertytype="Bat"))
    tiles = tileset("../a.png", properties(author="me"), element("tile", id=0, type="Wall"),
                    element("tile", properties(speed=3), id=1, type="Bat"), class_="Cave")
    world = bake_one("--game", save_map(
        tmp_path / "maps/m.tmx", (1, 1), tiles, layer([[1]], class_="Wall"),
        element("objectgroup", thing(properties(speed=8), type="Bat"), thing(stats), thing(gid=2),
                thing(class_="Swarm")), class_="Cave"))
    assert [texts(each) for each in world.objects] == [
        {"hp": "5", "speed": "8"}, {"stats.hp": "7", "stats.speed": "2"}, {"hp": "5", "speed": "3"},
        {"leader.hp": "9", "leader.speed": "2"}]
    assert world.objects[0]["property_count"] == 2
    assert texts(world.layers[0]) == texts(world.tiles[0]) == {"solid": "true"}
    assert (world.class_name, world.properties, world.layers[0]["class"]) == (
        "Cave", {"dark": ["1", 1]}, "Wall")
    assert (world.tilesets[0]["class"], texts(world.tilesets[0])) == (
        "Cave", {"dark": "1", "author": "me"})


def test_json_members_keep_the_defaults_of_nested_classes(tmp_path):
    inner = {"name": "wing", "type": "class", "propertyType": "Wing", "value": {"span": 4}}
    itself = {"name": "twin", "type": "class", "propertyType": "Bat", "value": {}}
    save_project(tmp_path, tiled_class("Bat", "property", inner, itself),
                 tiled_class("Wing", "property", span=1, beat=2, claws=3))
    pet = {"name": "pet", "type": "class", "propertytype": "Bat", "value": {"wing": {"beat": 6}}}
    world = bake_one("--game", save_json(tmp_path / "m.json", json_map(
        {"type": "objectgroup", "name": "things"}, tilesets=[], properties=[pet])))
    assert texts(vars(world)) == {"pet.wing.span": "4", "pet.wing.beat": "6", "pet.wing.claws": "3",
                                  "pet.twin": ""}
    assert world.other_layers[0]["class"] == ""


def test_old_projects_name_a_file_of_object_types(tmp_path):
    save_project(tmp_path, objectTypesFile="types.xml")
    save_xml(tmp_path / "types.xml", element("objecttypes", element(
        "objecttype", element("property", name="hp", type="int", default=5), name="Bat")))
    path = save_map(tmp_path / "m.tmx", (1, 1), element("objectgroup", thing(type="Bat")))
    assert texts(bake_one("--game", path).objects[0]) == {"hp": "5"}


def test_a_shared_tileset_has_the_classes_of_each_maps_project(tmp_path):
    save_xml(tmp_path / "set.tsx", tileset("a.png", element("tile", id=0, type="Wall")))
    paths = []
    for name in "one", "two":
        paths.append(save_map(tmp_path / name / f"{name}.tmx", (1, 1),
                              element("tileset", firstgid=1, source="../set.tsx")))
        save_project(tmp_path / name, tiled_class("Wall", "tile", owner=name))
    assert [texts(world.tiles[0]) for world in bake("--game", *paths).assets] == [
        {"owner": "one"}, {"owner": "two"}]


def test_a_project_is_found_whatever_the_case_of_its_name(tmp_path):
    save_project(tmp_path, tiled_class("Bat", "object", hp="3"))
    (tmp_path / "game.tiled-project").rename(tmp_path / "GAME.TILED-PROJECT")
    path = save_map(tmp_path / "m.tmx", (1, 1),
                    element("objectgroup", element("object", id=1, type="Bat")))
    assert texts(bake_one("--game", path).objects[0]) == {"hp": "3"}


def test_a_broken_project_stops_only_a_game(tmp_path):
    (tmp_path / "game.tiled-project").write_text("{\n,")
    path = save_map(tmp_path / "m.tmx", (1, 1))
    assert "game.tiled-project:2: broken JSON" in refusal("--game", path)
    assert bake_one(path).width == 16
    save_project(tmp_path, {"name": "Bat", "type": "Class"})
    assert 'propertytype "Bat": type is "Class"' in refusal("--game", path)


def test_bad_points_are_refused(tmp_path):
    assert "point 2 is not two numbers" in refusal(save_map(tmp_path / "m.tmx", (1, 1), element(
        "objectgroup", thing(element("polygon", points="0,0 5 3,3")))))


def test_a_layer_that_is_drawn_only_costs_nothing_for_its_tiles(tmp_path):
    layers = (layer([[1] * 100] * 100, properties(drawn_only=flag)) for flag in (False, True))
    kept, dropped = (bake("--game", save_map(tmp_path / "m.tmx", (100, 100), SHEET, each))
                     for each in layers)
    assert 2 * 100 * 100 <= len(kept.pack) - len(dropped.pack) < 2 * 100 * 100 + 100
    assert dropped.assets[0].planes == kept.assets[0].planes
    assert len(kept.assets[0].tiles) == 1 and not dropped.assets[0].tiles


@pytest.mark.parametrize("flag", ["solid", "platform", "dynamic"])
def test_a_layer_that_is_drawn_only_can_do_nothing_else(tmp_path, flag):
    both = layer([[1]], properties(drawn_only=True, **{flag: True}))
    assert "it is drawn_only, so it cannot be" in refusal(
        "--game", save_map(tmp_path / "m.tmx", (1, 1), SHEET, both))


def test_inherited_properties_are_stored_once(tmp_path):
    many = properties(**{f"p{n:04}": n for n in range(1000)})
    save_xml(tmp_path / "t.tx", element("template", thing(many)))
    baked = bake("--game", save_map(tmp_path / "m.tmx", (1, 1), element(
        "objectgroup", *(thing(properties(p0001=-n), template="t.tx") for n in range(1000)))))
    last = baked.assets[0].objects[-1]
    assert (texts(last)["p0001"], texts(last)["p0002"], last["property_count"]) == (
        "-999", "2", 1000)
    assert len(baked.pack) < 250_000  # a copy for each object would take 20 MB


def shaped(flags=""):
    return tileset("a.png", element("tile", flags, element("objectgroup", thing(width=4, height=4)),
                                    id=0))


def things(*objects, flags=""):
    return element("objectgroup", flags, *objects, name="things")


def typed(**attributes):
    return element("properties", element("property", name="p", **attributes))


NOTES = [
    ("tile 0: it has collision shapes, but nothing makes them solid", shaped(), layer([[1]])),
    ('"Solid": it has no effect; the name that Tileboot knows is "solid"',
     layer([[0]], properties(Solid=True))),
    ('"platform ": it has no effect', layer([[0]], properties(**{"platform ": True}))),
    ('"solid": it is read as false', layer([[0]], properties(solid="on"))),
    ('"solid" is for tiles, objects and their layers', SOLID),
    ('"solid" is for tiles, objects and their layers', tileset("a.png", SOLID)),
    ('"dynamic" is for tile layers', things(flags=properties(dynamic=True))),
    ('"foreground" is for layers', things(thing(properties(foreground=True)))),
    ('"sprite" is for tile objects', layer([[0]], properties(sprite=True))),
    ("object 1: it is not a sprite", things(thing(properties(sprite=True), id=1))),
    ('"collides": nothing in the map is solid',
     tileset("a.png", element("tile", properties(collides=True), id=0)), layer([[1]])),
    ('layer "Collision": nothing in the map is solid', layer([[0]], name="Collision")),
    ("or write @solid=LAYER after the map's name", layer([[0]], name="Collision")),
    ('the tile is solid on the solid layer "tiles"', shaped(properties(solid=False)),
     layer([[1]], SOLID)),
    ('layer "tiles": it has parallax', layer([[0]], SOLID, parallaxx=2)),
    ("object 1: it stops no box: it is text, or has no size", things(thing(SOLID, id=1))),
    ("object 1: it stops no box: it is a sprite", SHEET,
     things(thing(properties(sprite=True, solid=True), gid=1, id=1))),
    ('"p": it refers to an object that is not in the map', typed(type="object", value=7)),
    ('has the class "Ghost"', typed(type="class", propertytype="Ghost")),
    ('its class is "bat", and the project\'s is "Bat"', things(thing(type="bat"))),
    ('does not let "Bat" be the class of this layer', layer([[0]], class_="Bat")),
    ('layer "top": it is in the foreground', layer([[0]], properties(foreground=True)),
     layer([[0]], properties(foreground=False), name="top")),
    ("a game does not get terrains", tileset("a.png", element("wangsets", element(
        "wangset", element("wangcolor", SOLID, name="rock"))))),
]


def notes(tmp_path, *children, options=("--game",)):
    save_project(tmp_path, tiled_class("Bat", "object", hp=5, solid=False))
    report = bake(*options, save_map(tmp_path / "m.tmx", (1, 1), *children)).report
    return [line for line in report.splitlines() if line.startswith("note: ")]


@pytest.mark.parametrize("case", NOTES, ids=range(len(NOTES)))
def test_what_has_no_effect_is_noted_with_its_place(tmp_path, case):
    note, = notes(tmp_path, *case[1:])
    assert note.startswith(f"note: {tmp_path}/m.tmx:") and case[0] in note


def test_a_sound_map_or_one_that_is_only_shown_has_no_notes(tmp_path):
    assert not notes(tmp_path, shaped(), layer([[1]], SOLID, name="Collision"), layer([[1]]),
                     things(thing(properties(sprite="bat.png"), type="Bat", width=4, height=4),
                            thing(type="Unlisted", width=4, height=4), flags=SOLID))
    assert not notes(tmp_path, shaped(), layer([[1]], properties(Solid=True)), options=())


def test_a_repeated_note_is_counted(tmp_path):
    lines = notes(tmp_path, things(*[thing(properties(SOLID=True))] * 50))
    assert len(lines) == 4 and lines[-1] == "note: and the same in 47 more"
