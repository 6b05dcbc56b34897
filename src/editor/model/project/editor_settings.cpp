#include <alcove/editor/editor_settings.hpp>
#include <alcove/scene/object_reader.hpp>

namespace alcove::editor {
namespace {

template <class T>
T readEditorSection(const Value& file) {
    T settings;
    Diagnostics ignored;
    if (const Value* section = file.find(editorKey))
        scene::ObjectReader(*section, "", "", ignored).readFields(settings);
    return settings;
}

}  // namespace

Fields ArtSettings::fields() {
    return {field("texelSize", &ArtSettings::texelSize,
                  "How many map units one pixel of a texture covers when the editor applies it.")
                .within(0.001)};
}

ArtSettings ArtSettings::of(const Value& file) { return readEditorSection<ArtSettings>(file); }

Fields Tracing::fields() {
    using T = Tracing;
    return {
        field("tracePicture", &T::tracePicture,
              "An image to trace over, such as a floor plan. Only the editor's map shows it.")
            .names(AssetKind::Picture),
        field("traceCenter", &T::traceCenter, "The x and z of the image's centre, in map units."),
        field("traceWidth", &T::traceWidth, "The image's width in map units. Its height keeps the image's proportions.")
            .within(1),
        field("traceOpacity", &T::traceOpacity, "The image's opacity, from 0 (hidden) to 1 (opaque).").within(0, 1),
    };
}

Tracing Tracing::of(const Value& file) { return readEditorSection<Tracing>(file); }

}  // namespace alcove::editor
