//! A display driven through DRM: two dumb buffers, of which one is shown while the other is painted.

use super::{Display, display_error};
use crate::error::Result;
use crate::geometry::{Rect, Size};
use crate::host::fit::{Canvas, Enlarger, Layout};
use crate::image::ImageView;
use crate::raster::PixelFormat;
use drm::Device as _;
use drm::buffer::{Buffer as _, DrmFourcc};
use drm::control::dumbbuffer::DumbMapping;
use drm::control::{Device as _, Mode, ModeTypeFlags, PageFlipFlags, connector, crtc, framebuffer};
use std::fs::File;
use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;

/// Closing it frees the buffers, and gives the display back to the kernel's console.
struct Card(File);

impl AsFd for Card {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}

impl drm::Device for Card {}
impl drm::control::Device for Card {}

struct Page {
    pixels: DumbMapping<'static>,
    stride: usize,
    framebuffer: framebuffer::Handle,
}

pub(super) struct Scanout {
    /// The first is the one that shows, or will once the flip is done.
    pages: [Page; 2],
    card: Card,
    connector: connector::Handle,
    crtc: crtc::Handle,
    mode: Mode,
    /// Whether the display is set to our mode and pages, as it is not after another terminal has had it.
    is_ours: bool,
    is_flipping: bool,
    /// What changed in the last picture, which the hidden page has yet to be given.
    stale: Vec<Rect>,
    enlarger: Enlarger,
}

impl Scanout {
    pub fn open(path: &Path) -> io::Result<Self> {
        let card = Card(File::options().read(true).write(true).custom_flags(libc::O_NONBLOCK).open(path)?);
        let (connector, crtc, mode) = choose_output(&card)?;
        let pages = [Page::new(&card, mode)?, Page::new(&card, mode)?];
        // This fails if a desktop has the card, and then there is still time to try another device.
        card.set_crtc(crtc, Some(pages[0].framebuffer), (0, 0), &[connector], Some(mode))?;
        let enlarger = Enlarger::default();
        Ok(Self { pages, card, connector, crtc, mode, is_ours: true, is_flipping: false, stale: Vec::new(), enlarger })
    }

    fn flip(&mut self) -> io::Result<()> {
        self.pages.swap(0, 1);
        let framebuffer = self.pages[0].framebuffer;
        self.is_flipping =
            self.is_ours && self.card.page_flip(self.crtc, framebuffer, PageFlipFlags::EVENT, None).is_ok();
        if !self.is_flipping {
            // This also serves a driver that cannot flip.
            self.card.set_crtc(self.crtc, Some(framebuffer), (0, 0), &[self.connector], Some(self.mode))?;
            self.is_ours = true;
        }
        Ok(())
    }
}

impl Display for Scanout {
    fn size(&self) -> Size {
        Size::new(self.mode.size().0.into(), self.mode.size().1.into())
    }

    /// Until the flip is done the old page still shows, and painting it would tear.
    fn is_ready(&mut self) -> bool {
        self.is_flipping = self.is_flipping && self.card.receive_events().is_err();
        !self.is_flipping
    }

    fn show(&mut self, picture: ImageView<'_>, changed: &[Rect], layout: Layout) -> Result<()> {
        let hidden = &mut self.pages[1];
        let mut canvas = Canvas { bytes: &mut hidden.pixels, stride: hidden.stride, format: PixelFormat::Xrgb8888 };
        self.stale.retain(|&old| !changed.iter().any(|new| new.intersection(old) == Some(old)));
        for &rect in self.stale.iter().chain(changed) {
            self.enlarger.paint(picture, rect, layout, &mut canvas)?;
        }
        changed.clone_into(&mut self.stale);
        self.flip().map_err(display_error)
    }

    fn release(&mut self) {
        self.is_ours = false;
        let _ = self.card.release_master_lock();
    }

    /// If this fails, so does the next picture, which tells why.
    fn reclaim(&mut self) {
        let _ = self.card.acquire_master_lock();
    }
}

impl Page {
    /// The kernel clears it, which makes the bars black.
    fn new(card: &Card, mode: Mode) -> io::Result<Self> {
        let buffer = card.create_dumb_buffer((mode.size().0.into(), mode.size().1.into()), DrmFourcc::Xrgb8888, 32)?;
        let stride = buffer.pitch() as usize;
        let framebuffer = card.add_framebuffer(&buffer, 24, 32)?;
        // A mapping borrows the few bytes that name its buffer. They are leaked, as mapping on every frame is slow.
        Ok(Self { pixels: card.map_dumb_buffer(Box::leak(Box::new(buffer)))?, stride, framebuffer })
    }
}

/// The first display that is connected, in the mode that it has now, or else in the one that it prefers.
fn choose_output(card: &Card) -> io::Result<(connector::Handle, crtc::Handle, Mode)> {
    let resources = card.resource_handles()?;
    let output = |&handle: &connector::Handle| {
        let connector =
            card.get_connector(handle, true).ok().filter(|info| info.state() == connector::State::Connected)?;
        let in_use = || {
            let crtc = card.get_encoder(connector.current_encoder()?).ok()?.crtc()?;
            Some((handle, crtc, card.get_crtc(crtc).ok()?.mode()?))
        };
        in_use().or_else(|| {
            let mut encoders = connector.encoders().iter().filter_map(|&encoder| card.get_encoder(encoder).ok());
            let crtc =
                encoders.find_map(|encoder| resources.filter_crtcs(encoder.possible_crtcs()).first().copied())?;
            let preferred = connector.modes().iter().find(|mode| mode.mode_type().contains(ModeTypeFlags::PREFERRED));
            Some((handle, crtc, *preferred.or(connector.modes().first())?))
        })
    };
    resources.connectors().iter().find_map(output).ok_or_else(|| io::Error::other("no display is connected"))
}
