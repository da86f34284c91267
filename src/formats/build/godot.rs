//! From Godot's textures, which are regions of regions of files, to the pages and entries of an atlas.

use super::loader::Loader;
use super::named_picture;
use super::path_map::PathMap;
use super::picture::Picture;
use crate::assets::tidy;
use crate::error::{Error, ErrorKind, Result};
use crate::formats::describe::atlas::description::{Atlas, AtlasFile, Entry, Region};
use crate::formats::describe::atlas::description::{GodotFile, GodotResource, GodotTexture};
use crate::formats::describe::context::Concern;
use crate::formats::recognise::{Format, Kind};
use crate::geometry::{Area, Rect};
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// How many folders up `project.godot` is looked for.
const DEEPEST_FOLDER: usize = 24;

/// An atlas in which each frame has a page of its own, and the pictures of those pages.
type Linked = (Atlas, Vec<Option<Rc<Picture>>>);

/// Some pixels of a picture, placed in a transparent frame.
#[derive(Clone, Default)]
struct Texture {
    picture: Option<Rc<Picture>>,
    region: Region,
}

/// What the files of one load share.
struct Project {
    /// The folders that `res://` may stand for, the likeliest first.
    roots: Vec<PathBuf>,
    /// The textures that are saved as resources of their own.
    files: PathMap<Texture>,
}

/// The loader has the file open.
pub(super) fn link(loader: &mut Loader<'_>, file: GodotFile) -> Result<Linked> {
    Project { roots: roots(loader), files: PathMap::default() }.link(loader, file)
}

/// The nearest folder with a `project.godot`. Art is often copied without it, and then any folder above may be it.
fn roots(loader: &Loader<'_>) -> Vec<PathBuf> {
    let above = |folder: &PathBuf| Some(tidy(&folder.join("..")));
    let folders: Vec<PathBuf> =
        std::iter::successors(above(&loader.current().into()), above).take(DEEPEST_FOLDER).collect();
    match folders.iter().find(|folder| loader.assets().kind(&folder.join("project.godot")).is_some()) {
        Some(root) => vec![root.clone()],
        None => folders,
    }
}

impl Project {
    fn link(&mut self, loader: &mut Loader<'_>, file: GodotFile) -> Result<Linked> {
        let count = match file.holds {
            GodotResource::Animations(animations) => {
                let textures = self.textures(loader, &file.textures)?;
                let (mut atlas, mut pictures) = (Atlas { sequences: Some(Vec::new()), ..Atlas::default() }, Vec::new());
                for mut animation in animations {
                    for (texture, duration) in animation.frames {
                        let Texture { picture, region } = textures[texture].clone();
                        animation.tag.frames.push(atlas.entries.len());
                        atlas.entries.push(Entry { page: pictures.len(), region, duration, ..Entry::default() });
                        pictures.push(picture);
                    }
                    atlas.add_tag(animation.tag);
                }
                return Ok((atlas, pictures));
            }
            GodotResource::Elsewhere(name) => {
                let path = self.resolve(loader, &name)?;
                return self.open(loader, &path, &mut Self::link);
            }
            GodotResource::Texture(_) => 0,
            GodotResource::Other(_, count) => count,
        };
        Err(Error::unsupported(format!("this Godot file holds {count} SpriteFrames, not one"))
            .with_cure("save the SpriteFrames as a .tres file of its own"))
    }

    /// Describes another resource, and passes that to `then` while the file is open.
    fn open<T>(
        &mut self,
        loader: &mut Loader<'_>,
        path: &Path,
        then: &mut dyn FnMut(&mut Self, &mut Loader<'_>, GodotFile) -> Result<T>,
    ) -> Result<T> {
        loader.open(path, |loader, bytes| {
            let file = loader.describe(&bytes, |file, context| match file.format {
                Some(Format::Godot) => file.require(Kind::Atlas)?.atlas_reader()?(file.content, context).map(Some),
                _ => Ok(None),
            });
            match file? {
                Some(AtlasFile::Godot(file)) => then(self, loader, file),
                _ => {
                    Err(Error::unsupported("this is not a text resource of Godot's")
                        .with_cure("save it as a .tres file"))
                }
            }
        })
    }

    fn resolve(&self, loader: &mut Loader<'_>, name: &str) -> Result<PathBuf> {
        let Some(name) = name.strip_prefix("res://") else { return loader.resolve(name) };
        let in_project = self.roots.iter().find_map(|root| loader.find_in(root, name));
        in_project.map_or_else(|| loader.resolve(name), Ok).map_err(|error| {
            error.with_cure("res:// is the folder that holds project.godot: put it there, or beside this file")
        })
    }

    fn textures(&mut self, loader: &mut Loader<'_>, described: &[GodotTexture]) -> Result<Vec<Texture>> {
        let mut textures = Vec::<Texture>::new();
        for texture in described {
            let (texture, line) = match *texture {
                GodotTexture::Blank => (Ok(Texture::default()), 0),
                GodotTexture::File { ref name, line } => (self.external(loader, name), line),
                GodotTexture::Region { of, region, margin, line } => {
                    (textures[of].part(region, margin, line, loader), line)
                }
            };
            textures.push(texture.map_err(|error| error.at(format!("line {line}")))?);
        }
        Ok(textures)
    }

    fn external(&mut self, loader: &mut Loader<'_>, name: &str) -> Result<Texture> {
        let picture = match self.resolve(loader, name) {
            Ok(path) if Format::by_name(&path) == Some(Format::Godot) => return self.resource(loader, &path),
            Ok(path) => loader.picture_at(&path)?,
            Err(missing) => named_picture::named(loader, name.trim_start_matches("res://"))
                .map_err(|error| if error.kind() == ErrorKind::NotFound { missing } else { error })?,
        };
        let region = Region { rect: picture.size().into(), size: picture.size(), ..Region::default() };
        Ok(Texture { picture: Some(picture), region })
    }

    fn resource(&mut self, loader: &mut Loader<'_>, path: &Path) -> Result<Texture> {
        if let Some(known) = self.files.get(path) {
            return Ok(known.clone());
        }
        let texture = self.open(loader, path, &mut |project, loader, file| match file.holds {
            GodotResource::Texture(index) => Ok(project.textures(loader, &file.textures)?.swap_remove(index)),
            GodotResource::Other(class, _) => Err(GodotTexture::undrawable(&class)),
            _ => Err(GodotTexture::undrawable("SpriteFrames")),
        })?;
        self.files.add(path, texture.clone());
        Ok(texture)
    }
}

impl Texture {
    /// What an `AtlasTexture` shows of this one. A side of 0 stands for the whole side, and has no margin.
    fn part(&self, region: [i32; 4], margin: [i32; 4], line: usize, loader: &mut Loader<'_>) -> Result<Self> {
        let (Some(picture), Region { rect, offset, size, .. }) = (&self.picture, self.region) else {
            return Ok(self.clone());
        };
        let side = |length: i32, extra: i32, whole: u32| match length {
            0 => (i64::from(whole), i64::from(whole)),
            _ => (length.into(), i64::from(length) + i64::from(extra)),
        };
        let (width, outer_width) = side(region[2], margin[2], size.width);
        let (height, outer_height) = side(region[3], margin[3], size.height);
        let window = Area::new((region[0].into(), region[1].into()), (width, height));
        if window.is_empty() || !Area::from(size).encloses(window) {
            let [x, y, ..] = region;
            let error =
                Error::invalid(format!("the region {width}x{height} at ({x}, {y}) reaches outside the {size} texture"))
                    .with_cure(format!("check it against {}", picture.path.display()));
            // Godot draws the part that is inside. With none inside, the image is surely the wrong one.
            if window.is_empty() || window.intersect(size.into()).is_empty() {
                return Err(error);
            }
            loader.warnings.add(Concern::ImageMismatch, error.at(format!("line {line}")));
        }
        let stored = Area::from(Rect { x: offset.x, y: offset.y, ..rect });
        let shown = stored.intersect(window);
        let rect = shown.moved((i64::from(rect.x) - stored.left, i64::from(rect.y) - stored.top)).to_rect();
        let offset = (shown.left - window.left + i64::from(margin[0]), shown.top - window.top + i64::from(margin[1]));
        let region = Region { rect, offset: offset.into(), size: (outer_width, outer_height).into(), ..self.region };
        Ok(Self { picture: Some(picture.clone()), region })
    }
}
