/* See codec.h. */
#include "tools/content/import/image/codec.h"

#include <math.h>
#include <string.h>

/* Version 6 keeps a fault in the image, where version 7 takes one more argument. */
#if __has_include(<MagickCore/MagickCore.h>)
#include <MagickCore/MagickCore.h>
#define AND_FAULT(last, fault)   last, fault
#define TAKE_FAULT(image, fault) (void)0
#else
#include <magick/MagickCore.h>
#define AND_FAULT(last, fault)   last
#define TAKE_FAULT(image, fault) InheritException(fault, &(image)->exception)
#endif

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ImageInfo, DestroyImageInfo)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ExceptionInfo, DestroyExceptionInfo)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Image, DestroyImageList)

static void start(void)
{
    MagickCoreGenesis(NULL, MagickFalse);
    SetMagickResourceLimit(ThreadResource, 1);
}

static ImageInfo *settings_for(const char *format)
{
    if (!IsMagickCoreInstantiated())
        codec_start_with_limits(start);
    ImageInfo *settings = AcquireImageInfo();
    g_strlcpy(settings->magick, format, sizeof settings->magick);
    g_snprintf(settings->filename, sizeof settings->filename, "%s:", format);
    settings->number_scenes = 1;
    SetImageOption(settings, "bmp:ignore-filesize", "true");
    return settings;
}

static bool refuse(const ExceptionInfo *fault, GError **error)
{
    const char *reason = fault->reason ? fault->reason : "its pixels cannot be read";
    g_autofree char *words = g_strndup(reason, strcspn(reason, "`@\n"));
    const bool is_limit = fault->severity == ResourceLimitError || fault->severity == CacheError ||
                          fault->severity == PolicyError || strstr(words, "exceeds limit") ||
                          strstr(words, "user limit");
    g_set_error(error, g_quark_from_static_string("tileboot-codec"), 0, "%s (%s)",
                is_limit ? "the image is beyond what ImageMagick's policy.xml allows"
                         : "the image is truncated or damaged",
                g_strchomp(words));
    return false;
}

/* A JPEG that ends early is filled with grey, and gets only a warning. */
static bool is_whole(const ExceptionInfo *fault)
{
    return fault->severity < ErrorException &&
           !(fault->reason && strstr(fault->reason, "Premature end"));
}

typedef Image *Reader(const ImageInfo *settings, const void *data, size_t size,
                      ExceptionInfo *fault);

static Image *read_with(Reader *reader, const char *format, GBytes *bytes, ExceptionInfo *fault)
{
    g_autoptr(ImageInfo) settings = settings_for(format);
    g_autoptr(GBytes) padded = codec_padded(bytes);
    g_autoptr(Image) image =
        reader(settings, g_bytes_get_data(padded, NULL), g_bytes_get_size(padded), fault);
    if (image)
        TAKE_FAULT(image, fault);
    return image && is_whole(fault) ? g_steal_pointer(&image) : NULL;
}

/* A frame of an animation may be only a part of the picture. */
static RectangleInfo page_of(const char *format, const Image *image)
{
    if (!g_str_equal(format, "GIF") && !g_str_equal(format, "WEBP"))
        return (RectangleInfo){image->columns, image->rows, 0, 0};
    const RectangleInfo page = image->page;
    const size_t x = (size_t)MAX(page.x, 0);
    const size_t y = (size_t)MAX(page.y, 0);
    return (RectangleInfo){MAX(page.width, x + image->columns), MAX(page.height, y + image->rows),
                           (ssize_t)x, (ssize_t)y};
}

static Size size_of(RectangleInfo page)
{
    return (Size){(int)MIN(page.width, INT32_MAX), (int)MIN(page.height, INT32_MAX)};
}

bool codec_measure(const char *format, GBytes *bytes, Size *size, GError **error)
{
    if (codec_declared_size(bytes, size))
        return true;
    g_autoptr(ExceptionInfo) fault = AcquireExceptionInfo();
    g_autoptr(Image) image = read_with(PingBlob, format, bytes, fault);
    if (!image)
        return refuse(fault, error);
    *size = size_of(page_of(format, image));
    return true;
}

/* `channels` has a letter for each byte of a pixel. */
static uint8_t *export_page(const Image *image, RectangleInfo page, const char *channels,
                            ExceptionInfo *fault)
{
    const size_t step = strlen(channels);
    uint8_t *pixels = g_malloc0_n(page.width * page.height, step);
    for (ssize_t y = 0; y < (ssize_t)image->rows; y++)
        ExportImagePixels(image, 0, y, image->columns, 1, channels, CharPixel,
                          &pixels[((size_t)(page.y + y) * page.width + (size_t)page.x) * step],
                          fault);
    return pixels;
}

static uint8_t level_of(double quantum)
{
    return (uint8_t)(lround(quantum * UINT8_MAX / QuantumRange) >> 2);
}

/* Only TGA's order of rows counts. Tiled ignores a photograph's orientation. */
static Image *read_upright(const char *format, GBytes *bytes, ExceptionInfo *fault)
{
    g_autoptr(Image) image = read_with(BlobToImage, format, bytes, fault);
    if (!image || !g_str_equal(format, "TGA") || image->orientation <= TopLeftOrientation)
        return g_steal_pointer(&image);
    return AutoOrientImage(image, image->orientation, fault);
}

/* Each colour is changed to its own index, in the red channel, so this needs its own copy. */
static void read_indices(const char *format, GBytes *bytes, RectangleInfo page, Decoded *decoded,
                         ExceptionInfo *fault)
{
    g_autoptr(GBytes) opaque = codec_without_transparency(bytes);
    g_autoptr(Image) image = read_upright(format, opaque, fault);
    if (!image || image->storage_class != PseudoClass || image->colors > PALETTE_SIZE)
        return;
    for (size_t i = 0; i < image->colors; i++) {
        decoded->palette.colours[i] =
            (Colour){level_of(image->colormap[i].red), level_of(image->colormap[i].green),
                     level_of(image->colormap[i].blue)};
        image->colormap[i].red = (Quantum)((double)i * QuantumRange / UINT8_MAX);
    }
    SyncImage(AND_FAULT(image, fault));
    decoded->indices = export_page(image, page, "R", fault);
}

/* ImageMagick gives no cause when it refuses one. */
static bool is_png_over_limits(GBytes *bytes)
{
    enum { BYTES_A_PIXEL = 10 };
    Size size;
    if (!codec_declared_size(bytes, &size))
        return false;
    const MagickSizeType width = (MagickSizeType)size.width;
    const MagickSizeType height = (MagickSizeType)size.height;
    const MagickSizeType room =
        MAX(GetMagickResourceLimit(MemoryResource), GetMagickResourceLimit(DiskResource));
    return width > GetMagickResourceLimit(WidthResource) ||
           height > GetMagickResourceLimit(HeightResource) || width * height > room / BYTES_A_PIXEL;
}

bool codec_decode(const char *format, GBytes *bytes, bool wants_indices, Decoded *decoded,
                  GError **error)
{
    g_autoptr(ExceptionInfo) fault = AcquireExceptionInfo();
    g_autoptr(Image) image = read_upright(format, bytes, fault);
    if (!image && is_png_over_limits(bytes))
        ThrowException(fault, PolicyError, "it is too large", NULL);
    if (!image)
        return refuse(fault, error);
    if (image->colorspace == CMYKColorspace)
        TransformImageColorspace(image, AND_FAULT(sRGBColorspace, fault));
    const RectangleInfo page = page_of(format, image);
    *decoded = (Decoded){.size = size_of(page), .rgba = export_page(image, page, "RGBA", fault)};
    if (g_str_equal(format, "TGA") && !GetImageAlphaChannel(image)) /* it is then left unset */
        for (size_t i = 0; i < page.width * page.height; i++)
            decoded->rgba[i * CODEC_CHANNELS + CODEC_ALPHA] = UINT8_MAX;
    if (wants_indices)
        read_indices(format, bytes, page, decoded, fault);
    codec_mend(bytes, decoded);
    if (is_whole(fault))
        return true;
    g_free(decoded->rgba);
    g_free(decoded->indices);
    return refuse(fault, error);
}

GBytes *codec_encode_png(Size size, const uint8_t *rgb, GError **error)
{
    g_autoptr(ImageInfo) settings = settings_for("PNG24");
    g_autoptr(ExceptionInfo) fault = AcquireExceptionInfo();
    g_autoptr(Image) image =
        ConstituteImage((size_t)size.width, (size_t)size.height, "RGB", CharPixel, rgb, fault);
    SetImageOption(settings, "png:exclude-chunk", "all"); /* such as the date */
    size_t length = 0;
    void *png = image ? ImageToBlob(settings, image, &length, fault) : NULL;
    if (!png) {
        refuse(fault, error);
        return NULL;
    }
    GBytes *bytes = g_bytes_new(png, length);
    RelinquishMagickMemory(png);
    return bytes;
}
