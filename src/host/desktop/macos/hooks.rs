//! Objective-C methods of our own, which hear of each click, each turn of the wheel and a request to quit.
#![allow(unsafe_code)]

use super::appkit::{application, from_top_left};
use super::objc::{self, Id, Selector, class, selector, send};
use crate::game::MouseButton;
use crate::geometry::Vec2;
use crate::host::desktop::inbox::Inbox;
use std::cell::RefCell;
use std::ffi::CStr;
use std::rc::Rc;
use std::sync::Once;

thread_local! {
    /// The inbox of the open window. AppKit calls the methods on the main thread, which is the window's.
    static INBOX: RefCell<Option<Rc<RefCell<Inbox>>>> = const { RefCell::new(None) };
}

/// The methods report to a window until this is dropped.
pub(super) struct Hooks(());

impl Hooks {
    pub fn install(inbox: Rc<RefCell<Inbox>>) -> Self {
        static METHODS: Once = Once::new();
        METHODS.call_once(|| {
            replace_mouse_methods();
            catch_quit();
        });
        INBOX.set(Some(inbox));
        Self(())
    }
}

impl Drop for Hooks {
    fn drop(&mut self) {
        INBOX.set(None);
    }
}

/// Tells whether there was a window to report to.
fn report(event: impl FnOnce(&mut Inbox)) -> bool {
    INBOX.with_borrow(|inbox| inbox.as_ref().map(|inbox| event(&mut inbox.borrow_mut())).is_some())
}

fn replace_mouse_methods() {
    type Method = unsafe extern "C" fn(Id, Selector, Id);
    let methods: [(&CStr, Method); 7] = [
        (c"mouseDown:", on_button::<true>),
        (c"mouseUp:", on_button::<false>),
        (c"rightMouseDown:", on_button::<true>),
        (c"rightMouseUp:", on_button::<false>),
        (c"otherMouseDown:", on_button::<true>),
        (c"otherMouseUp:", on_button::<false>),
        (c"scrollWheel:", on_wheel),
    ];
    for (name, method) in methods {
        let view = class(c"OSXWindowFrameView");
        // SAFETY: Each of these methods of minifb's view takes an event and returns nothing, as "v@:@" says.
        unsafe { objc::class_replaceMethod(view, selector(name), method as *const (), c"v@:@".as_ptr()) };
    }
}

/// Cmd+Q and the Dock's Quit ask the application's delegate before they end the process. minifb sets none.
fn catch_quit() {
    // SAFETY: The method's type is that of `applicationShouldTerminate:`, as "Q@:@" says. The application does not
    // retain its delegate, so that is never released.
    unsafe {
        let delegate_class = objc::objc_allocateClassPair(class(c"NSObject"), c"CelblitDelegate".as_ptr(), 0);
        let existing: Id = send!(application(), c"delegate");
        if delegate_class.is_null() || !existing.is_null() {
            return;
        }
        let name = selector(c"applicationShouldTerminate:");
        objc::class_replaceMethod(delegate_class, name, on_quit as *const (), c"Q@:@".as_ptr());
        objc::objc_registerClassPair(delegate_class);
        let delegate: Id = send!(delegate_class, c"new");
        let () = send!(application(), c"setDelegate:", delegate: Id);
    }
}

/// Closes the window in place of ending the process, so that the game can save.
extern "C" fn on_quit(_delegate: Id, _: Selector, _application: Id) -> usize {
    const CANCEL: usize = 0;
    const TERMINATE: usize = 1;
    if report(Inbox::close) { CANCEL } else { TERMINATE }
}

unsafe extern "C" fn on_button<const DOWN: bool>(view: Id, _: Selector, event: Id) {
    // SAFETY: AppKit passes the view and a mouse event, whose `buttonNumber` is an `NSInteger`.
    let (number, at): (isize, _) =
        unsafe { (send!(event, c"buttonNumber"), from_top_left(view, send!(event, c"locationInWindow"))) };
    if let Some(&button) = [MouseButton::Left, MouseButton::Right, MouseButton::Middle].get(number as usize) {
        report(|inbox| {
            inbox.set_pointer(Some(at));
            inbox.set_button(button, DOWN);
        });
    }
}

unsafe extern "C" fn on_wheel(_view: Id, _: Selector, event: Id) {
    // SAFETY: AppKit passes a scroll event, whose deltas are `CGFloat`s.
    let (left, up): (f64, f64) = unsafe { (send!(event, c"deltaX"), send!(event, c"deltaY")) };
    report(|inbox| inbox.turn_wheel(Vec2::from((-left, -up))));
}
