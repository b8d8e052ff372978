//! On macOS, wgpu and softbuffer each add a layer to the window's view, and neither takes it out again.

use std::ptr;

use objc2::MainThreadMarker;
use objc2_app_kit::NSApplication;
use palpable_present::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::Window;

/// Takes every layer out of the window's view.
pub(crate) fn remove_layers(window: &Window) {
    let Ok(RawWindowHandle::AppKit(handle)) = window.window_handle().map(|handle| handle.as_raw()) else {
        return;
    };
    let Some(main_thread) = MainThreadMarker::new() else { return };
    // To follow the handle's pointer, or to list a layer's children, would take unsafe code.
    let windows = NSApplication::sharedApplication(main_thread).windows();
    let mut views = windows.iter().filter_map(|window| window.contentView());
    let view = views.find(|view| ptr::addr_eq(&raw const **view, handle.ns_view.as_ptr()));
    let Some(root) = view.and_then(|view| view.layer()) else { return };
    let middle = root.frame().mid();
    while let Some(layer) = root.hitTest(middle).filter(|layer| *layer != root) {
        layer.removeFromSuperlayer();
    }
}
