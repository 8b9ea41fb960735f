//! The drawings as textures.

use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy::tasks::{ComputeTaskPool, ParallelSlice};

use crate::picture::{Art, Bitmap};

/// A texture for each [`Art`].
#[derive(Resource)]
pub(crate) struct Textures(Vec<Handle<Image>>);

impl Textures {
    pub(crate) fn get(&self, art: Art) -> Handle<Image> {
        self.0[art as usize].clone()
    }
}

impl FromWorld for Textures {
    fn from_world(world: &mut World) -> Self {
        let images = Art::ALL.par_chunk_map(ComputeTaskPool::get(), 1, |_, art| {
            let bitmap = art[0].bitmap();
            let image =
                if art[0] == Art::Backdrop { texture(&bitmap) } else { with_mipmaps(&bitmap) };
            // They never change, so their pixels need not stay in main memory too.
            Image { asset_usage: RenderAssetUsages::RENDER_WORLD, ..image }
        });
        Self(images.into_iter().map(|image| world.add_asset(image)).collect())
    }
}

pub(crate) fn texture(bitmap: &Bitmap) -> Image {
    Image::new(
        Extent3d {
            width: bitmap.width as u32,
            height: bitmap.height as u32,
            depth_or_array_layers: 1,
        },
        TextureDimension::D2,
        bitmap.straight_bytes(),
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::default(),
    )
}

/// Without smaller copies, a drawing shimmers when it is shown at a fraction of its size.
fn with_mipmaps(bitmap: &Bitmap) -> Image {
    let halved = |larger: &Bitmap| {
        (larger.width.min(larger.height) > 8)
            .then(|| larger.shrunk(larger.width / 2, larger.height / 2))
    };
    let mut image = texture(bitmap);
    for smaller in std::iter::successors(halved(bitmap), halved) {
        image.texture_descriptor.mip_level_count += 1;
        image.data.get_or_insert_default().extend(smaller.straight_bytes());
    }
    image
}
