"""Soft alpha between planes and in sprites, against Tiled or blending in full colour."""

import numpy as np
import pytest
from PIL import Image

from tools.content.baking import assert_like, bake, bake_one, count_colours, rasterize
from tools.content.maps import (animation, element, image_layer, layer, make_art, paint, properties,
                                random_gids, save_map, tileset)


def blend(*layers):
    """Pairs of RGBA and opacity, from the back, on black and at 6 bits a channel."""
    picture = np.zeros(layers[0][0].shape[:2] + (3,))
    for rgba, opacity in layers:
        alpha = rgba[..., 3:] / 255 * opacity
        picture = rgba[..., :3] * alpha + picture * (1 - alpha)
    return np.uint8(picture.round()) >> 2


def decibels(expected, actual):
    return 10 * np.log10(63 ** 2 / max(((expected.astype(int) - actual) ** 2).mean(), 1e-9))


@pytest.mark.parametrize("upper", [{"dynamic": True}, {"foreground": True}])
@pytest.mark.parametrize("colours, alphas", [(4, (0, 90, 200, 255)), (10, (255,)), (7, (60, 255))])
def test_layers_that_a_game_keeps_apart(tmp_path, upper, colours, alphas):
    art = make_art(tmp_path / "a.png", 64, 32, colours=colours, alphas=alphas)
    gids = [random_gids(9, 7, range(9), seed) for seed in range(2)]
    world = bake_one("--game", save_map(tmp_path / "m.tmx", (9, 7), tileset("a.png"),
                                        layer(gids[0]),
                                        layer(gids[1], properties(**upper), opacity=0.6)))
    assert len(world.planes) == 2
    assert_like(blend((paint(gids[0], art), 1), (paint(gids[1], art), 0.6)), world.picture)


def k_means_decibels(picture, size=240):
    """What a palette made for this very picture gets: plain k-means, from k-means++'s seeds."""
    colours, counts = np.unique(picture.reshape(-1, 3), axis=0, return_counts=True)
    colours = colours.astype(float)

    def distances(centres):
        return (centres ** 2).sum(1)[:, None] - 2 * centres @ colours.T + (colours ** 2).sum(1)

    between, least, seeds = distances(colours), np.full(len(colours), np.inf), []
    chance = np.random.default_rng(0)
    for _ in range(size):
        odds = counts * np.minimum(least, 3 * 63 ** 2)
        seeds.append(chance.choice(len(colours), p=odds / odds.sum()))
        least = np.minimum(least, between[seeds[-1]])
    centres, before = colours[seeds], None
    while not np.array_equal(centres, before):
        members = (distances(centres).argmin(0) == np.arange(size)[:, None]) * counts
        before, centres = centres, members @ colours / members.sum(1)[:, None]
    return 10 * np.log10(63 ** 2 / (distances(centres.round()).min(0) @ counts / counts.sum() / 3))


def assert_near_k_means(expected, actual):
    """The rule for noise, which no 256 colours may be able to serve well."""
    assert count_colours(expected) > 240
    assert decibels(expected, actual) >= k_means_decibels(expected) - 2


@pytest.mark.parametrize("colours, alphas", [(10, (60, 255)), (16, (255,)), (7, (0, 90, 200, 255)),
                                             (16, (60, 255))])
def test_two_planes_of_noise_come_near_k_means(tmp_path, colours, alphas):
    art = make_art(tmp_path / "a.png", 64, 32, colours=colours, alphas=alphas)
    gids = [random_gids(9, 7, range(9), seed) for seed in range(2)]
    path = save_map(tmp_path / "m.tmx", (9, 7), tileset("a.png"), layer(gids[0]),
                    layer(gids[1], properties(foreground=True), opacity=0.6))
    expected = blend((paint(gids[0], art), 1), (paint(gids[1], art), 0.6))
    apart, merged = bake_one("--game", path), bake_one(path)
    assert (len(apart.planes), len(merged.planes)) == (2, 1)
    assert_near_k_means(expected, apart.picture)
    assert_near_k_means(expected, merged.picture)


@pytest.mark.parametrize("seed", range(4))
def test_three_planes_of_noise_come_near_k_means(tmp_path, seed):
    """The colours that are hidden take indices too, since a game may uncover them."""
    make_art(tmp_path / "a.png", 64, 32, seed=seed, colours=10)
    gids = [random_gids(9, 7, range(1, 9), 3 * seed + n) for n in range(3)]
    path = save_map(tmp_path / "m.tmx", (9, 7), tileset("a.png"), layer(gids[0]),
                    layer(gids[1], properties(dynamic=True), opacity=0.5),
                    layer(gids[2], properties(foreground=True), opacity=0.3))
    assert_near_k_means(rasterize(path), bake_one("--game", path).picture)


def test_with_a_given_palette_a_blend_takes_its_nearest_colour(tmp_path):
    greys = np.arange(0, 256, 20)
    (tmp_path / "greys.hex").write_text("".join(f"{0x010101 * grey:06x}\n" for grey in greys))
    for name, grey in ("wall", 60), ("mist", 255):
        Image.new("RGB", (16, 16), (grey, grey, grey)).save(tmp_path / f"{name}.png")
    world = bake_one("--palette", tmp_path / "greys.hex", save_map(
        tmp_path / "m.tmx", (1, 1), image_layer("wall.png"),
        image_layer("mist.png", opacity=0.3, parallaxx=0.99)))
    assert len(world.planes) == 2
    assert (world.picture == 120 >> 2).all()  # 0.7 * 60 + 0.3 * 255 is 118.5


def test_a_blend_that_is_blended_again(tmp_path):
    paths, pictures = [], []
    for seed in range(8):
        art = make_art(tmp_path / f"{seed}.png", 64, 32, seed=seed, colours=3, alphas=(110, 255))
        gids = [random_gids(4, 4, range(1, 9), 3 * seed + n) for n in range(3)]
        paths += ["+", save_map(
            tmp_path / f"{seed}.tmx", (4, 4), tileset(f"{seed}.png"), layer(gids[0]),
            layer(gids[1], properties(dynamic=True), opacity=0.3),
            layer(gids[2], properties(foreground=True), opacity=0.3))]
        pictures.append(blend(*zip((paint(each, art) for each in gids), (1, 0.3, 0.3))))
    for expected, world in zip(pictures, bake("--game", *paths[1:]).assets):
        assert len(world.planes) == 3 and count_colours(expected) <= 240
        assert_like(expected, world.picture)


def test_faint_mist_adds_up_over_three_planes(tmp_path):
    """Every pair of alphas up to 5/255 lies under every alpha up to 100/255."""
    y, x = np.mgrid[:36, :100]
    for name, alpha in ("low", 5 - y % 6), ("middle", y // 6), ("high", x):
        Image.fromarray(np.uint8(np.dstack([0 * x + 255] * 3 + [alpha]))).save(
            tmp_path / f"{name}.png")
    path = save_map(tmp_path / "m.tmx", (1, 1), *(
        tileset(f"{name}.png", tile=(100, 36), firstgid=gid)
        for gid, name in enumerate(("low", "middle", "high"), 1)),
        layer([[1]]), layer([[2]], properties(dynamic=True)),
        layer([[3]], properties(foreground=True)), tile=(100, 36))
    assert_like(rasterize(path), bake_one("--game", path).picture)


def test_a_tile_that_the_game_places_is_blended(tmp_path):
    art = make_art(tmp_path / "a.png", 64, 32, colours=8)
    path = save_map(tmp_path / "m.tmx", (2, 1),
                    tileset("a.png", element("tile", id=6, class_="mist")), layer([[4, 4]]),
                    layer([[0, 0]], properties(dynamic=True), name="weather", opacity=0.3))
    world = bake_one("--game", "--change=weather", "--change=mist", path)
    assert_like(blend((paint([[4, 4]], art), 1), (paint([[7, 0]], art), 0.3)), world.picture)


@pytest.mark.parametrize("ticks", [0, 13, 20])
def test_an_even_overlay_on_animations_that_do_not_combine(tmp_path, ticks):
    art = make_art(tmp_path / "a.png", 64, 32, colours=6, alphas=(0, 255, 255))
    tiles = [element("tile", animation((n, time), (n + 1, time)), id=n)
             for n, time in ((0, 170), (2, 230))]
    gids = np.array([[[1, 1, 1]], [[0, 3, 0]], [[8, 8, 8]]])
    world = bake_one(f"--ticks={ticks}", save_map(
        tmp_path / "m.tmx", (3, 1), tileset("a.png", *tiles), layer(gids[0]), layer(gids[1]),
        layer(gids[2], opacity=0.4)))
    assert len(world.planes) == 2
    for shown, time in zip(gids, (170, 230)):
        shown += (shown > 0) * (ticks * 1000 // 70 // time % 2)
    assert_like(blend(*((paint(each, art), opacity) for each, opacity in zip(gids, (1, 1, 0.4)))),
                world.picture)


def smooth_art(path, seed, soft):
    """Clouds of many colours, and if `soft` of every alpha."""
    coarse = np.random.default_rng(seed).integers(40, 200, (3, 4, 4), np.uint8)
    art = np.dstack([Image.fromarray(coarse[..., i]).resize((480, 320), Image.BICUBIC)
                     for i in range(4)])
    art[..., 3] = np.clip(art[..., 3].astype(int) * 3 - 200, 0, 255) if soft else 255
    Image.fromarray(art).save(path)
    return art


@pytest.mark.parametrize("x, y", [(0, 0), (80, 60), (160, 120)])
def test_many_translucent_colours_with_parallax(tmp_path, x, y):
    ground, mist = (smooth_art(tmp_path / f"{n}.png", n, soft=n) for n in range(2))
    path = save_map(tmp_path / "m.tmx", (30, 20), image_layer("0.png"),
                    image_layer("1.png", parallaxx=0.5, parallaxy=0.5),
                    parallaxoriginx=160, parallaxoriginy=100)
    world = bake_one(f"--x={x}", f"--y={y}", "--width=320", "--height=200", path)
    expected = blend((ground[y:, x:][:200, :320], 1), (mist[y // 2:, x // 2:][:200, :320], 1))
    assert decibels(expected, world.picture) >= 32


def test_a_ghost_is_blended_and_costs_the_map_no_colour(tmp_path):
    art = make_art(tmp_path / "a.png", 64, 32, colours=100)
    ghost = make_art(tmp_path / "ghost.png", 64, 32, seed=1, colours=1, alphas=(0, 110))
    gids = np.arange(1, 9).reshape(2, 4)
    path = save_map(tmp_path / "m.tmx", (4, 2), tileset("a.png"), layer(gids))
    baked = bake("--game", path, tmp_path / "ghost.png")
    world, sprite = baked.assets
    assert "reduced" not in baked.report
    table = np.reshape(sprite.blend_table, (-1, 256))
    blend_indices = np.reshape(sprite.blend_indices, (32, 64))
    assert_like(blend((paint(gids, art), 1), (ghost, 1)),
                world.palette[table[blend_indices, world.indices]])


def test_opaque_art_has_no_blend_indices(tmp_path):
    make_art(tmp_path / "a.png", 64, 32, alphas=(0, 1, 254, 255))
    sprite = bake_one("--game", tmp_path / "a.png")
    assert (sprite.blend_indices, sprite.blend_table) == ([], [])
