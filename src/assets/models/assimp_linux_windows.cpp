// Every format but glTF 2.0, through Assimp.

#include "fbx_rig.hpp"
#include "file_references.hpp"
#include "importers.hpp"

#include <alcove/core/diagnostics.hpp>
#include <alcove/core/text.hpp>

#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/core.h>
#include <glm/gtc/color_space.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>
#include <deque>

namespace alcove::assets {
namespace {

using Role = FileReference::Role;

/// Lets Assimp see the project's folder and nothing else, and find companions where the rest of Alcove does.
class FolderSystem : public Assimp::IOSystem {
public:
    explicit FolderSystem(const ModelFiles& files) : files_(files) {}

    bool Exists(const char* path) const override { return !filesFor(path).empty(); }
    [[nodiscard]] char getOsSeparator() const override { return '/'; }
    void Close(Assimp::IOStream* stream) override { delete stream; }

    Assimp::IOStream* Open(const char* path, const char*) override {
        const std::vector<std::string> found = filesFor(path);
        if (found.empty()) return nullptr;
        // Assimp refuses a text of under eight bytes, such as an empty library, and would blame the model.
        const std::string blankLines(8, '\n');
        std::string& bytes = opened_.emplace_back();
        for (const std::string& file : found) {
            const bool isText = canScan(file) && formatOf(file) != ModelFormat::Gltf;
            bytes += isText ? files_.folder.readText(file) + blankLines : files_.folder.read(file);
        }
        return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
    }

private:
    /// Assimp takes a line that lists several libraries for one name, so it gets them all in one.
    [[nodiscard]] std::vector<std::string> filesFor(const std::string& path) const {
        if (path == files_.path) return {path};
        std::vector<std::string> libraries;
        for (const Companion& each : files_.companions) {
            const std::string& name = each.reference.name;
            if (each.isMissing || each.reference.role == Role::Picture) continue;
            if (each.reference.role == Role::Library && path.find(name) != std::string::npos)
                libraries.push_back(each.path);
            if (each.reference.role == Role::Buffer && path == files_.path.substr(0, files_.path.rfind('/') + 1) + name)
                return {each.path};
        }
        return libraries.empty() && files_.folder.has(path) ? std::vector{path} : libraries;
    }

    ModelFiles files_;
    std::deque<std::string> opened_;
};

/// These formats give their colours as they are to be seen.
Vec3 linearColor(const aiColor4D& color) { return glm::convertSRGBToLinear(Vec3(color.r, color.g, color.b)); }

/// An FBX says which of its axes point right, up and to the front. Assimp only passes that on.
glm::mat4 axisCorrection(const aiScene& scene) {
    const auto axis = [&](const std::string& name, std::int32_t index) {
        std::int32_t sign = 1;
        if (scene.mMetaData) {
            scene.mMetaData->Get(name, index);
            scene.mMetaData->Get(name + "Sign", sign);
        }
        Vec3 direction(0);
        direction[std::clamp(index, 0, 2)] = sign < 0 ? -1 : 1;
        return direction;
    };
    const Vec3 up = axis("UpAxis", 1);
    Vec3 front = axis("FrontAxis", 2);
    Vec3 right = axis("CoordAxis", 0);
    // A file that names only the up axis leaves the others at defaults, which may be the same axis.
    if (glm::dot(front, up) != 0) front = up.z != 0 ? Vec3(0, -up.z, 0) : Vec3(0, 0, 1);
    if (glm::dot(right, glm::cross(up, front)) == 0) right = glm::cross(up, front);
    return {glm::transpose(glm::mat3(right, up, front))};
}

/// A material's first picture of some kinds, and how it is laid on.
struct TextureUse {
    aiString name;
    unsigned channel = 0;
    std::array<aiTextureMapMode, 3> modes{};
    aiUVTransform transform;

    TextureUse(const aiMaterial& material, std::initializer_list<aiTextureType> types) {
        for (const aiTextureType type : types) {
            if (material.GetTexture(type, 0, &name, nullptr, &channel, nullptr, nullptr, modes.data()) != AI_SUCCESS)
                continue;
            material.Get(AI_MATKEY_UVTRANSFORM(type, 0), transform);
            return;
        }
    }

    [[nodiscard]] bool exists() const { return name.length > 0; }

    /// Assimp's coordinates start at the bottom left, and turn about the middle of the picture.
    [[nodiscard]] Vec2 uvOf(const aiMesh& mesh, unsigned vertex) const {
        const unsigned set = mesh.HasTextureCoords(channel) ? channel : 0;
        if (!mesh.HasTextureCoords(set)) return Vec2(0);
        const Vec2 fromMiddle = Vec2(vectorOf(mesh.mTextureCoords[set][vertex])) - 0.5F;
        const Vec2 turned =
            fromMiddle * std::cos(transform.mRotation) + perpendicular(fromMiddle) * std::sin(transform.mRotation);
        const Vec2 uv = (turned + 0.5F) * Vec2(transform.mScaling.x, transform.mScaling.y) +
                        Vec2(transform.mTranslation.x, transform.mTranslation.y);
        return {uv.x, 1 - uv.y};
    }
};

TextureUse baseOf(const aiMaterial& material) { return {material, {aiTextureType_DIFFUSE, aiTextureType_BASE_COLOR}}; }

TextureUse emissiveOf(const aiMaterial& material) {
    return {material, {aiTextureType_EMISSIVE, aiTextureType_EMISSION_COLOR}};
}

/// Exporters disagree on whether 0 or 1 is solid, and none means a material that cannot be seen.
float opacityOf(const aiMaterial& material) {
    float opacity = 1;
    material.Get(AI_MATKEY_OPACITY, opacity);
    return opacity > 0 && opacity < 1 ? opacity : 1;
}

class AssimpReader {
public:
    AssimpReader(const aiScene& source, const ModelFiles& files) : source_(source), files_(files) {}

    SceneGraph read() && {
        scene_.nodes.push_back({.transform = axisCorrection(source_)});
        std::vector<const aiNode*> origins{nullptr};
        std::deque<std::pair<const aiNode*, std::size_t>> waiting{{source_.mRootNode, 0}};
        for (; !waiting.empty(); waiting.pop_front()) {
            const auto [node, parent] = waiting.front();
            for (const aiNode* child : std::span(node->mChildren, node->mNumChildren))
                waiting.emplace_back(child, scene_.nodes.size());
            origins.push_back(node);
            SceneGraph::Node& added = scene_.nodes.emplace_back();
            added = {parent, matrixOf(node->mTransformation)};
            for (const unsigned mesh : std::span(node->mMeshes, node->mNumMeshes))
                added.meshes.push_back(readMesh(*source_.mMeshes[mesh]));
        }
        if (foldedName(files_.path).ends_with(".fbx")) readFbxRig(source_, origins, scene_);
        return std::move(scene_);
    }

private:
    SceneGraph::Mesh readMesh(const aiMesh& source) {
        SceneGraph::Mesh mesh{.material = materialIndex(*source_.mMaterials[source.mMaterialIndex])};
        for (const aiFace& face : std::span(source.mFaces, source.mNumFaces)) {
            if (face.mNumIndices == 3) mesh.corners.insert(mesh.corners.end(), face.mIndices, face.mIndices + 3);
        }
        modelCorners.enforce(corners_ += std::max<std::size_t>(mesh.corners.size(), source.mNumVertices));

        const aiMaterial& material = *source_.mMaterials[source.mMaterialIndex];
        const TextureUse base = baseOf(material);
        const TextureUse emissive = emissiveOf(material);
        // These formats carry a grey that a picture or the vertices' colours replace.
        aiColor4D color(1);
        if (!base.exists() && !source.HasVertexColors(0) && material.Get(AI_MATKEY_BASE_COLOR, color) != AI_SUCCESS)
            material.Get(AI_MATKEY_COLOR_DIFFUSE, color);
        const float opacity = opacityOf(material);
        for (unsigned at = 0; at < source.mNumVertices; ++at) {
            mesh.vertices.push_back(
                {vectorOf(source.mVertices[at]), base.uvOf(source, at),
                 Vec4(linearColor(source.HasVertexColors(0) ? source.mColors[0][at] : color), opacity),
                 source.HasNormals() ? vectorOf(source.mNormals[at]) : Vec3(0), emissive.uvOf(source, at)});
        }
        return mesh;
    }

    std::size_t materialIndex(const aiMaterial& source) {
        const auto [entry, isNew] = materials_.try_emplace(&source, scene_.materials.size());
        if (!isNew) return entry->second;
        const TextureUse emissive = emissiveOf(source);
        aiColor4D glow(1);
        if (!emissive.exists() && source.Get(AI_MATKEY_COLOR_EMISSIVE, glow) != AI_SUCCESS) glow = aiColor4D(0);
        Model::Material material{readTexture(baseOf(source)), readTexture(emissive), linearColor(glow)};
        if (opacityOf(source) < 1) material.alphaCutoff.reset();
        scene_.materials.push_back(std::move(material));
        return entry->second;
    }

    Model::Texture readTexture(const TextureUse& use) {
        if (!use.exists()) return {};
        const auto wrapOf = [](aiTextureMapMode mode) {
            if (mode == aiTextureMapMode_Mirror) return Model::Wrap::Mirror;
            return mode == aiTextureMapMode_Clamp ? Model::Wrap::Clamp : Model::Wrap::Repeat;
        };
        Model::Texture texture{.wrap = {wrapOf(use.modes[0]), wrapOf(use.modes[1])}};
        if (const aiTexture* embedded = source_.GetEmbeddedTexture(use.name.C_Str())) {
            const auto [entry, isNew] = images_.try_emplace(embedded, scene_.images.size());
            if (isNew) scene_.images.push_back(readImage(*embedded, use.name));
            texture.embedded = entry->second;
        } else {
            texture.path = files_.locate({Role::Picture, std::string(nameInStatement(use.name.C_Str()))});
        }
        return texture;
    }

    static Image readImage(const aiTexture& texture, const aiString& name) {
        if (texture.mHeight == 0) {  // Then it is a picture file of mWidth bytes.
            return decodeEmbedded({reinterpret_cast<const char*>(texture.pcData), texture.mWidth},
                                  fmt::format("'{}'", name.C_Str()));
        }
        Image image{static_cast<int>(texture.mWidth), static_cast<int>(texture.mHeight), {}};
        for (const aiTexel& texel : std::span(texture.pcData, std::size_t{texture.mWidth} * texture.mHeight))
            image.pixels.emplace_back(texel.r, texel.g, texel.b, texel.a);
        return image;
    }

    const aiScene& source_;
    const ModelFiles& files_;
    SceneGraph scene_;
    std::map<const aiMaterial*, std::size_t> materials_;
    std::map<const aiTexture*, std::size_t> images_;
    std::size_t corners_ = 0;
};

}  // namespace

std::vector<FileReference> importReferences(const Folder& folder, const std::string& path) {
    Assimp::Importer importer;
    importer.SetIOHandler(new FolderSystem({folder, path, {}}));
    const aiScene* scene = importer.ReadFile(path, 0);
    std::vector<FileReference> references;
    for (unsigned index = 0; scene && index < scene->mNumMaterials; ++index) {
        for (int type = aiTextureType_DIFFUSE; type <= AI_TEXTURE_TYPE_MAX; ++type) {
            aiString name;
            if (scene->mMaterials[index]->GetTexture(static_cast<aiTextureType>(type), 0, &name) == aiReturn_SUCCESS &&
                name.length > 0 && !scene->GetEmbeddedTexture(name.C_Str()))
                references.push_back({Role::Picture, name.C_Str()});
        }
    }
    return references;
}

SceneGraph importWithAssimp(const ModelFiles& files) {
    Assimp::Importer importer;
    importer.SetIOHandler(new FolderSystem(files));
#ifdef AI_CONFIG_IMPORT_FBX_IGNORE_UP_DIRECTION  // Later versions would correct the axes a second time.
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_IGNORE_UP_DIRECTION, true);
#endif
    const aiScene* scene = importer.ReadFile(files.path, aiProcess_ValidateDataStructure | aiProcess_Triangulate);
    if (!scene) throw InputError(std::string("it is damaged, or is not a model: ") + importer.GetErrorString());
    return AssimpReader(*scene, files).read();
}

}  // namespace alcove::assets
