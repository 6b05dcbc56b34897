#include "loading.hpp"

namespace alcove::test {
namespace {

using assets::Model;
using OtherModels = Loading;

/// A triangle that is 4 long toward `up` and 2 toward `right`, in a file with these settings.
std::string fbx(Vec3 right, Vec3 up, std::initializer_list<std::pair<const char*, int>> settings) {
    std::string text =
        "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\nGlobalSettings: {\nProperties70: {\n";
    for (const auto& [name, value] : settings)
        text += fmt::format("P: \"{}\", \"int\", \"Integer\", \"\",{}\n", name, value);
    return text + "}\n}\nObjects: {\nGeometry: 10, \"Geometry::Sail\", \"Mesh\" {\nVertices: *9 {\n" +
           fmt::format("a: 0,0,0,{},{},{},{},{},{}\n", 2 * right.x, 2 * right.y, 2 * right.z, 4 * up.x, 4 * up.y,
                       4 * up.z) +
           "}\nPolygonVertexIndex: *3 {\na: 0,1,-3\n}\n}\nModel: 20, \"Model::Sail\", \"Mesh\" {\nVersion: 232\n}\n}\n"
           "Connections: {\nC: \"OO\",20,0\nC: \"OO\",10,20\n}\n";
}

constexpr std::string_view objTriangle = "v 0 0 0\nv 2 0 0\nv 0 4 0\nvt 0 0\nvt 1 0\nvt 0 1\nf 1/1 2/2 3/3\n";
constexpr std::string_view sailCorners = "-0.25 0 0, 0.25 0 0, -0.25 1 0";

TEST_F(OtherModels, StandAnFbxOnTheAxisThatItCallsUp) {
    for (const std::string& text :
         {fbx({1, 0, 0}, {0, 1, 0}, {{"UpAxis", 1}}),
          fbx({1, 0, 0}, {0, 0, 1}, {{"UpAxis", 2}, {"FrontAxis", 1}, {"FrontAxisSign", -1}}),
          fbx({1, 0, 0}, {0, 0, 1}, {{"UpAxis", 2}}),
          fbx({0, 1, 0}, {0, 0, 1}, {{"UpAxis", 2}, {"FrontAxis", 0}, {"CoordAxis", 1}}),
          fbx({0, -1, 0}, {1, 0, 0}, {{"UpAxis", 0}, {"CoordAxis", 1}, {"CoordAxisSign", -1}}),
          fbx({-1, 0, 0}, {0, -1, 0}, {{"UpAxisSign", -1}, {"CoordAxisSign", -1}})}) {
        EXPECT_EQ(listed(load("a.fbx", text), &Model::Vertex::position), sailCorners) << text;
    }
}

TEST_F(OtherModels, ListAMissingLibrary) {
    const Model model = load("a.obj", "mtllib lost.mtl\nusemtl red\n" + std::string(objTriangle));
    ASSERT_EQ(model.missingLibraries.size(), 1U);
    EXPECT_EQ(model.missingLibraries[0].path, "lost.mtl");
}

TEST_F(OtherModels, MayHaveAnEmptyLibrary) {
    folder.write("a.mtl", "");
    const Model model = load("a.obj", "mtllib a.mtl\nusemtl red\n" + std::string(objTriangle));
    EXPECT_EQ(listed(model, &Model::Vertex::position), sailCorners);
}

TEST_F(OtherModels, LookBesideThemselvesForAPictureFromAnotherDrive) {
    folder.write("Art/a.mtl", "newmtl skin\nmap_Kd D:\\Work\\skin.png\n");
    const Model model = load("Art/a.obj", "mtllib a.mtl\nusemtl skin\n" + std::string(objTriangle));
    EXPECT_EQ(model.parts.at(0).material.base.path, "Art/skin.png");
    EXPECT_EQ(listed(model, &Model::Vertex::uv), "0 1, 1 1, 0 0");
}

TEST_F(OtherModels, HaveColourOpacityAndGlow) {
    const auto loadWith = [&](const std::string& lines) {
        folder.write("a.mtl", "newmtl glass\n" + lines);
        return load("a.obj", "mtllib a.mtl\nusemtl glass\n" + std::string(objTriangle));
    };
    const Model glass = loadWith("Kd 1 0.5 0\nd 0.25\nKe 0 1 0\n");
    EXPECT_EQ(listed(glass, &Model::Vertex::color, 1), "1 0.21 0 0.25");
    EXPECT_FALSE(glass.parts[0].material.alphaCutoff);
    EXPECT_NEAR(glm::distance(glass.parts[0].material.emissiveColor, Vec3(0, 1, 0)), 0, 0.001);
    EXPECT_TRUE(loadWith("Tr 1\n").parts[0].material.alphaCutoff) << "some exporters mean that as solid";
}

TEST_F(OtherModels, MayBeInUtf16) {
    std::string wide = "\xFF\xFE";
    for (const char letter : objTriangle) wide += {letter, '\0'};
    EXPECT_EQ(listed(load("a.obj", wide), &Model::Vertex::position), sailCorners);
}

}  // namespace
}  // namespace alcove::test
