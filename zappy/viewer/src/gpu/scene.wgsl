// Colours are in sRGB throughout, as egui's are. Software drivers run both sides of every branch,
// so the two qualities are separate entry points, and the rest has no branches.

struct Globals {
    matrix: mat4x4<f32>,
    map_size: vec2<f32>,
    viewport: vec2<f32>,
    sphere_reach: f32,
    bend: f32,
    pixels_per_point: f32,
    ground_mean: vec3<f32>,
}

@group(0) @binding(0) var<uniform> globals: Globals;
@group(0) @binding(1) var atlas: texture_2d<f32>;
@group(0) @binding(2) var atlas_sampler: sampler;
// For each tile, the colour of its rarest resource, with an alpha of 1 if it has any.
@group(0) @binding(3) var tiles: texture_2d<f32>;
@group(0) @binding(4) var ground: texture_2d<f32>;
@group(0) @binding(5) var ground_sampler: sampler;
@group(0) @binding(6) var backdrop: texture_2d<f32>;

const BACKGROUND = vec3(30.0, 30.0, 35.0) / 255.0;
// The ground's picture covers this many tiles a side.
const GROUND_TILES = 12.0;
const PICTURE_SHARE = 0.45;
const STOCKED = vec3(0.1, 0.115, 0.04);
// The light in the middle of a flat board and at its corners, and the shade at its foot.
const WARM = vec3(1.12, 1.08, 0.98);
const COOL = vec3(0.72, 0.8, 0.98);
const FOOT = vec3(0.08, 0.125, 0.12);

fn noise(at: vec2<f32>) -> f32 {
    let mixed = fract(at.xyx * vec3(0.1031, 0.1030, 0.0973));
    let folded = mixed + dot(mixed, mixed.yzx + 33.33);
    return fract((folded.x + folded.y) * folded.z);
}

struct Backdrop {
    @builtin(position) position: vec4<f32>,
    @location(0) uv: vec2<f32>,
}

// The picture keeps its shape, and is cropped to fill the viewport.
@vertex
fn backdrop_vertex(@builtin(vertex_index) index: u32) -> Backdrop {
    let place = vec2(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0;
    let share = globals.viewport / vec2<f32>(textureDimensions(backdrop));
    let uv = 0.5 + place * vec2(0.5, -0.5) * share / max(share.x, share.y);
    return Backdrop(vec4(place, 1.0, 1.0), uv);
}

@fragment
fn backdrop_fragment(in: Backdrop) -> @location(0) vec4<f32> {
    let picture = textureSample(backdrop, atlas_sampler, in.uv);
    return vec4(picture.rgb + BACKGROUND * (1.0 - picture.a), 1.0);
}

struct Board {
    @builtin(position) position: vec4<f32>,
    @location(0) map: vec2<f32>,
    @location(1) light_and_depth: vec2<f32>,
}

@vertex
fn board_vertex(
    @location(0) position: vec3<f32>,
    @location(1) map: vec2<f32>,
    @location(2) light: f32,
) -> Board {
    let clip = globals.matrix * vec4(position, 1.0);
    return Board(clip, map, vec2(light, clip.w));
}

// `grain` varies the ground's shade.
fn board_colour(in: Board, pixel: vec2<f32>, grain: f32) -> vec3<f32> {
    let cell = clamp(floor(in.map), vec2(0.0), globals.map_size - 1.0);
    let tile = textureLoad(tiles, vec2<i32>(cell), 0);
    let from_centre = in.map - cell - 0.5;
    let to_edge = 0.5 - abs(from_centre);
    let blur = max(pixel.x, pixel.y);
    // Patterns fade out before they are small enough to shimmer.
    let shades = saturate(1.5 - 2.5 * blur);
    let lines = saturate(1.15 - 4.0 * blur);

    let shade = mix(0.5, fract((cell.x + cell.y) * 0.25) / 0.75, shades);
    let off_centre = in.map / globals.map_size - 0.5;
    let light = mix(WARM, COOL, 2.0 * dot(off_centre, off_centre) * (1.0 - globals.bend));
    // The picture is toned down to its mean, so that its patches do not pass for shades.
    let picture = textureSample(ground, ground_sampler, in.map / GROUND_TILES).rgb;
    var colour = mix(globals.ground_mean, picture, mix(1.0, PICTURE_SHARE, shades)) * light;
    colour *= 0.64 + 0.44 * shade;
    // A stocked tile is lit from within, in a paler and warmer tone than any shade has.
    let inset = mix(1.0, saturate(12.0 * min(to_edge.x, to_edge.y) - 0.4), lines);
    colour += STOCKED * tile.a * inset * max(shades, 0.3);
    let bevel = saturate(1.0 - 9.0 * min(to_edge.x, to_edge.y));
    colour *= 1.0 + (grain - 0.16 * bevel * bevel) * lines;

    let in_pixels = to_edge / pixel;
    let outline = saturate(0.5 + 0.7 * globals.pixels_per_point - min(in_pixels.x, in_pixels.y));
    let corner = saturate(3.0 - 20.0 * max(to_edge.x, to_edge.y));
    colour = mix(colour, vec3(1.0), outline * lines * (0.4 + 0.35 * corner));

    let far = saturate(8.0 * in.light_and_depth.y / globals.sphere_reach - 7.0);
    let spot = saturate((0.06 - dot(from_centre, from_centre)) * 2.0 / blur + 0.5);
    colour = mix(colour, tile.rgb, tile.a * far * mix(0.07, 0.34 * spot, shades));
    return colour * in.light_and_depth.x;
}

fn tiles_per_pixel(map: vec2<f32>) -> vec2<f32> {
    return max(fwidth(map), vec2(1e-5));
}

@fragment
fn board_plain(in: Board) -> @location(0) vec4<f32> {
    let pixel = tiles_per_pixel(in.map);
    // With no multisampling, a flat board's rim is smoothed by fading it out.
    let to_rim = min(in.map, globals.map_size - in.map) / pixel;
    let cover = saturate(min(to_rim.x, to_rim.y) + globals.bend);
    return vec4(mix(FOOT, board_colour(in, pixel, 0.0), cover), 1.0);
}

fn smooth_noise(at: vec2<f32>) -> f32 {
    let cell = floor(at);
    let within = smoothstep(vec2(0.0), vec2(1.0), at - cell);
    let top = mix(noise(cell), noise(cell + vec2(1.0, 0.0)), within.x);
    return mix(top, mix(noise(cell + vec2(0.0, 1.0)), noise(cell + 1.0), within.x), within.y) - 0.5;
}

@fragment
fn board_fine(in: Board) -> @location(0) vec4<f32> {
    let pixel = tiles_per_pixel(in.map);
    let speckle = smooth_noise(in.map * 60.0) * saturate(1.0 - 80.0 * max(pixel.x, pixel.y));
    return vec4(board_colour(in, pixel, 0.12 * smooth_noise(in.map * 0.21) + 0.1 * speckle), 1.0);
}

struct Quad {
    @builtin(position) position: vec4<f32>,
    @location(0) uv: vec2<f32>,
    @location(1) @interpolate(flat, either) tint: vec4<f32>,
    @location(2) @interpolate(flat, either) team: vec4<f32>,
}

@vertex
fn quad_vertex(
    @location(0) position: vec3<f32>,
    @location(1) uv: vec2<f32>,
    @location(2) tint: vec4<f32>,
    @location(3) team: vec4<f32>,
) -> Quad {
    return Quad(globals.matrix * vec4(position, 1.0), uv, tint, team);
}

// The twin of `tilecast_core::hue::recolour`, for premultiplied colours. A hue within 0.15 of green
// means that green is the highest channel and the other two differ by under 0.9 of the chroma.
// Saturation and lightness depend only on the lowest and highest channel, so those are kept.
fn recolour(colour: vec4<f32>, team: vec4<f32>) -> vec4<f32> {
    let low = min(colour.r, colour.b);
    let chroma = colour.g - low;
    let saturated = chroma > 0.2 * (colour.a - abs(colour.g + low - colour.a));
    let green = abs(colour.b - colour.r) < 0.9 * chroma;
    let amount = select(0.0, team.a, saturated && green);
    return vec4(mix(colour.rgb, low + chroma * team.rgb, amount), colour.a);
}

@fragment
fn quad_fragment(in: Quad) -> @location(0) vec4<f32> {
    return recolour(textureSampleBias(atlas, atlas_sampler, in.uv, -0.4), in.team) * in.tint;
}
