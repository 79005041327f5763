# The demo's maps, pictures and sounds. A + starts a new palette: one for each scene.
ASSETS := game/assets/classic/classic.tmx
ASSETS += + game/assets/world/world.tmx
ASSETS += + $(addprefix game/assets/platformer/,platformer.tmx lagoon.tmx deep.tmx)
ASSETS += $(addprefix game/assets/platformer/,actors.tsx banners.tsx icons.tsx status.png ember.bdf)
ASSETS += + game/assets/sprites/mine.tmx game/assets/sprites/ghosts.png@16x16
ASSETS += game/assets/world/harbour.xm game/assets/effects/raster.xm
ASSETS += $(patsubst %,game/assets/platformer/%.xm,title meadow cavern won lost)
ASSETS += $(patsubst %,game/assets/platformer/%.wav,jump coin heart beacon spring stomp hurt splash)
