//! The functions of `uiautomationcore.dll` that AccessKit calls.

use std::ffi::c_void;
use std::mem::ManuallyDrop;
use std::sync::Once;

use windows::Win32::Foundation::{E_NOTIMPL, HWND, LPARAM, LRESULT, S_OK, WPARAM};
use windows::Win32::System::Variant::VARIANT;
use windows::Win32::UI::Accessibility::{
    IRawElementProviderSimple, UIA_AutomationPropertyChangedEventId, UIA_EVENT_ID, UIA_PROPERTY_ID,
};
use windows::core::{GUID, HRESULT, Ref};

use crate::client;
use crate::element::Element;

type Provider<'a> = Ref<'a, IRawElementProviderSimple>;

fn element(provider: &Provider<'_>) -> Element {
    Element::new(provider.as_ref().expect("AccessKit passes a provider").clone())
}

/// AccessKit calls this first, only to wake UI Automation.
#[unsafe(no_mangle)]
extern "system" fn UiaLookupId(_kind: i32, _name: *const GUID) -> i32 {
    static START: Once = Once::new();
    START.call_once(client::start);
    0
}

#[unsafe(no_mangle)]
extern "system" fn UiaReturnRawElementProvider(_: HWND, _: WPARAM, _: LPARAM, root: Provider<'_>) -> LRESULT {
    client::note_root(element(&root));
    LRESULT(0)
}

#[unsafe(no_mangle)]
extern "system" fn UiaRaiseAutomationEvent(source: Provider<'_>, event: UIA_EVENT_ID) -> HRESULT {
    client::note_event(event, None, element(&source));
    S_OK
}

/// The caller keeps both values, so neither is dropped here.
#[unsafe(no_mangle)]
extern "system" fn UiaRaiseAutomationPropertyChangedEvent(
    source: Provider<'_>,
    property: UIA_PROPERTY_ID,
    _old: ManuallyDrop<VARIANT>,
    _new: ManuallyDrop<VARIANT>,
) -> HRESULT {
    client::note_event(UIA_AutomationPropertyChangedEventId, Some(property), element(&source));
    S_OK
}

// No question leads to the last three, but the game does not load without them.

#[unsafe(no_mangle)]
extern "system" fn UiaHostProviderFromHwnd(_: HWND, _provider: *mut *mut c_void) -> HRESULT {
    E_NOTIMPL
}

#[unsafe(no_mangle)]
extern "system" fn UiaGetReservedMixedAttributeValue(_value: *mut *mut c_void) -> HRESULT {
    E_NOTIMPL
}

#[unsafe(no_mangle)]
extern "system" fn UiaGetReservedNotSupportedValue(_value: *mut *mut c_void) -> HRESULT {
    E_NOTIMPL
}
