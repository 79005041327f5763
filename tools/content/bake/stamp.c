/* See stamp.h. The geometry and the tinting follow Tiled's renderer. */
#include "tools/content/bake/stamp.h"

#include "tools/content/bake/layout.h"
#include <math.h>
#include <string.h>

pixman_image_t *stamp_wrap_image(const Image *image, Rect area)
{
    uint32_t *corner = &image->pixels[(ptrdiff_t)area.y * image->width + area.x];
    return pixman_image_create_bits(PIXMAN_a8r8g8b8, area.width, area.height, corner,
                                    image->width * (int)sizeof *corner);
}

static void release(void *image)
{
    pixman_image_unref(image);
}

static pixman_image_t *keep(Job *job, pixman_image_t *image)
{
    return job_own(job, image, release);
}

static void turn(Transform *transform, double degrees)
{
    const double radians = fmod(degrees, 360) * G_PI / 180;
    const bool square = fmod(degrees, 90) == 0;
    pixman_f_transform_rotate(transform, NULL, square ? round(cos(radians)) : cos(radians),
                              square ? round(sin(radians)) : sin(radians));
}

Transform stamp_transform(const Pose *pose, const TiledTile *tile)
{
    const Rect area = tile->area;
    Vector scale = {pose->size.x / area.width, pose->size.y / area.height};
    if (tile->tileset->keeps_aspect)
        scale.x = scale.y = MIN(scale.x, scale.y);
    Vector centre = {pose->corner.x + pose->size.x / 2 + tile->tileset->offset.x * scale.x,
                     pose->corner.y + pose->size.y / 2 + tile->tileset->offset.y * scale.y};
    bool flips_x = pose->flags & GID_FLIP_X;
    bool flips_y = pose->flags & GID_FLIP_Y;
    int degrees = 0;
    if (pose->hexagonal) {
        degrees =
            (pose->flags & GID_FLIP_DIAGONAL ? 60 : 0) + (pose->flags & GID_TURN_120 ? 120 : 0);
    } else if (pose->flags & GID_FLIP_DIAGONAL) {
        degrees = 90;
        flips_x = pose->flags & GID_FLIP_Y;
        flips_y = !(pose->flags & GID_FLIP_X);
        /* Width and height swap, and the bottom left corner must stay where it is. */
        const double shift = (pose->size.y - pose->size.x) / 2;
        centre = (Vector){centre.x + shift, centre.y + shift};
    }
    Transform transform;
    pixman_f_transform_init_translate(&transform, -area.width / 2.0, -area.height / 2.0);
    pixman_f_transform_scale(&transform, NULL, flips_x ? -scale.x : scale.x,
                             flips_y ? -scale.y : scale.y);
    turn(&transform, degrees);
    pixman_f_transform_translate(&transform, NULL, centre.x, centre.y);
    turn(&transform, pose->degrees);
    pixman_f_transform_translate(&transform, NULL, pose->anchor.x, pose->anchor.y);
    return transform;
}

static Rect covered_pixels(const Transform *transform, Rect area)
{
    Vector least = {2.0 * MAP_MAX_PIXELS, 2.0 * MAP_MAX_PIXELS};
    Vector most = {-least.x, -least.y};
    for (int corner = 0; corner < 4; corner++) {
        struct pixman_f_vector point = {
            {corner & 1 ? area.width : 0, corner & 2 ? area.height : 0, 1}};
        pixman_f_transform_point_3d(transform, &point);
        const Vector at = {CLAMP(point.v[0], -2.0 * MAP_MAX_PIXELS, 2.0 * MAP_MAX_PIXELS),
                           CLAMP(point.v[1], -2.0 * MAP_MAX_PIXELS, 2.0 * MAP_MAX_PIXELS)};
        least = (Vector){MIN(least.x, at.x), MIN(least.y, at.y)};
        most = (Vector){MAX(most.x, at.x), MAX(most.y, at.y)};
    }
    const Point corner = {layout_round(least.x), layout_round(least.y)};
    return (Rect){corner.x, corner.y, layout_round(most.x) - corner.x,
                  layout_round(most.y) - corner.y};
}

static bool sample_through(pixman_image_t *source, Transform transform, Rect box)
{
    pixman_f_transform_translate(&transform, NULL, -box.x, -box.y);
    Transform inverse;
    if (!pixman_f_transform_invert(&inverse, &transform))
        return false;
    /* Qt rounds the matrix towards zero. Doing the same picks the same source pixel where a sample
     * falls exactly between two. */
    for (int row = 0; row < 2; row++)
        for (int column = 0; column < 2; column++)
            inverse.m[row][column] =
                trunc(inverse.m[row][column] * pixman_fixed_1) / pixman_fixed_1;
    pixman_transform_t fixed;
    if (!pixman_transform_from_pixman_f_transform(&fixed, &inverse))
        return false;
    const bool upright = transform.m[0][0] == 0 || transform.m[0][1] == 0;
    pixman_image_set_repeat(source, upright ? PIXMAN_REPEAT_PAD : PIXMAN_REPEAT_NONE);
    return pixman_image_set_transform(source, &fixed);
}

static void blend(pixman_op_t operation, pixman_image_t *source, pixman_image_t *target)
{
    pixman_image_composite32(operation, source, NULL, target, 0, 0, 0, 0, 0, 0,
                             pixman_image_get_width(target), pixman_image_get_height(target));
}

static void blend_colour(pixman_op_t operation, uint32_t argb, pixman_image_t *target)
{
    enum { WIDEN = 0x101 };
    const pixman_color_t colour = {(uint8_t)(argb >> 16) * WIDEN, (uint8_t)(argb >> 8) * WIDEN,
                                   (uint8_t)argb * WIDEN, (uint8_t)(argb >> 24) * WIDEN};
    pixman_image_t *fill = pixman_image_create_solid_fill(&colour);
    blend(operation, fill, target);
    pixman_image_unref(fill);
}

/* Opacity as Qt rounds it for Tiled: down, twice. The result is up to 2 less than the nearest
 * alpha, and using the nearest would put many blends a DAC step off. */
static uint32_t alpha_of_opacity(double opacity)
{
    enum { STEPS = 256 };
    return (uint32_t)(opacity * STEPS) * UINT8_MAX / STEPS;
}

static void fade(pixman_image_t *target, uint32_t alpha)
{
    if (alpha < UINT8_MAX)
        blend_colour(PIXMAN_OP_IN_REVERSE, alpha << 24, target);
}

static void paint(const Pose *pose, pixman_image_t *source, pixman_image_t *target)
{
    blend(PIXMAN_OP_SRC, source, target);
    if (pose->tint != ARGB_WHITE) { /* in Tiled even a translucent white lightens soft pixels */
        blend_colour(PIXMAN_OP_MULTIPLY, pose->tint | ARGB_OPAQUE, target);
        blend(PIXMAN_OP_IN_REVERSE, source, target);
    }
    fade(target, argb_alpha(pose->tint));
    fade(target, alpha_of_opacity(pose->opacity));
}

static StampStep render(Job *job, const Node *layer, const Pose *pose, const TiledTile *tile)
{
    const Transform transform = stamp_transform(pose, tile);
    const Rect box = covered_pixels(&transform, tile->area);
    if (rect_is_empty(box))
        return (StampStep){0};
    pixman_image_t *source = keep(job, stamp_wrap_image(tile->image, tile->area));
    if (transform.m[0][0] == 1 && transform.m[1][1] == 1 && transform.m[0][1] == 0 &&
        pose->tint == ARGB_WHITE && pose->opacity == 1)
        return (StampStep){source, box};

    const Image *image = image_new(job, node_place(layer), box.width, box.height);
    if (!image || !sample_through(source, transform, box))
        return (StampStep){0};
    pixman_image_t *target = keep(job, stamp_wrap_image(image, image_rect(image)));
    paint(pose, source, target);
    return (StampStep){target, box};
}

/* Updates the stamp's box, `opaque` and `soft` for one more step, and empties a step that shows
 * nothing. */
static void add_step_to_summary(Stamp *stamp, StampStep *step)
{
    bool clear = false;
    bool solid = false;
    bool soft = false;
    for (int y = 0; step->image && y < step->box.height; y++) {
        const uint32_t *row =
            pixman_image_get_data(step->image) +
            (ptrdiff_t)y * (pixman_image_get_stride(step->image) / (int)sizeof *row);
        for (int x = 0; x < step->box.width; x++) {
            const uint32_t alpha = argb_alpha(row[x]);
            clear |= alpha == 0;
            solid |= alpha == UINT8_MAX;
            soft |= alpha > 0 && alpha < UINT8_MAX;
        }
    }
    if (!solid && !soft)
        *step = (StampStep){0};
    stamp->soft |= soft;
    stamp->opaque &=
        solid && !clear && !soft && !memcmp(&step->box, &stamp->steps[0].box, sizeof step->box);
    stamp->box = rect_union(stamp->box, step->box);
}

static Stamp *make(Job *job, const Node *layer, const Pose *pose)
{
    const bool blends = pose->mode != BLEND_NORMAL && pose->opacity > 0;
    Pose drawn = *pose;
    drawn.opacity = blends ? 1 : pose->opacity;
    const Timing *timing = pose->animates ? timing_of_tile(job, pose->tile) : NULL;
    const guint count = timing ? timing->count : 1;
    Stamp *stamp = JOB_NEW(job, Stamp, 1);
    *stamp = (Stamp){.opaque = !blends,
                     .soft = blends,
                     .mode = (BlendMode)pose->mode,
                     .opacity = (double)alpha_of_opacity(pose->opacity) / UINT8_MAX,
                     .timing = count > 1 ? timing : NULL};
    stamp->steps = JOB_NEW(job, StampStep, count);
    for (guint i = 0; i < count; i++) {
        const TiledTile *tile = pose->tile->steps ? tileset_step(pose->tile, i) : pose->tile;
        if (!tile || !job_spend(job, layer->document->path, LIMIT_BLENDED_PIXELS,
                                (uint64_t)tile->area.width * (uint64_t)tile->area.height))
            return JOB_NEW(job, Stamp, 1);
        stamp->steps[i] = render(job, layer, &drawn, tile);
        add_step_to_summary(stamp, &stamp->steps[i]);
    }
    return stamp;
}

const Stamp *stamp_for(Job *job, GHashTable *known, const Node *layer, const Pose *pose)
{
    g_autoptr(GBytes) key = g_bytes_new(pose, sizeof *pose);
    Stamp *stamp = g_hash_table_lookup(known, key);
    if (!stamp) {
        stamp = make(job, layer, pose);
        g_hash_table_insert(known, job_own(job, g_bytes_ref(key), (GDestroyNotify)g_bytes_unref),
                            stamp);
    }
    return stamp;
}
