#include "widgets.h"

#define LEVEL -(long)level { return [super level] + 1; }

@implementation Responder
- (long)level { return 0; }
- (long)archiveVersion { return 1; }
@end

@implementation View
LEVEL
- (long)accessibilityRole { return 1; }
@end

@implementation View (Layout)
- (long)preferredWidth { return 100; }
@end

@interface Control : View <Validating>
@end

@implementation Control
LEVEL
- (BOOL)isValid { return YES; }
- (long)mouseDown:(long)event { return event; }
@end

@interface Button : Control
@end

@implementation Button
LEVEL
- (long)preferredWidth { return 80; }
@end

@interface Checkbox : Button
@end

@implementation Checkbox
LEVEL
- (long)keyDown:(long)event { return event; }
@end

@interface Slider : Control
@end

@implementation Slider
LEVEL
- (long)scrollWheel:(long)event { return event; }
@end

@interface TextField : Control <Editing>
@end

@implementation TextField
LEVEL
- (BOOL)isEditable { return YES; }
- (long)keyDown:(long)event { return event; }
- (long)preferredWidth { return 200; }
@end

@interface SecureTextField : TextField
@end

@implementation SecureTextField
LEVEL
@end

@interface ImageView : View
@end

@implementation ImageView
LEVEL
@end

@interface ImageView (Dragging)
@end

@implementation ImageView (Dragging)
- (long)draggingEntered:(long)event withOperationMask:(long)mask { return event & mask; }
@end

@interface ScrollView : View
@end

@implementation ScrollView
LEVEL
@end

@interface ScrollView (Scrolling) <Scrolling>
@end

@implementation ScrollView (Scrolling)
- (long)scrollPosition { return 0; }
- (long)scrollWheel:(long)event { return event; }
- (long)preferredWidth { return 400; }
@end

@interface HierarchicalOutlineView : ScrollView <Editing>
@end

@implementation HierarchicalOutlineView
LEVEL
- (BOOL)isValid { return YES; }
- (BOOL)isEditable { return NO; }
- (long)mouseDown:(long)event { return event; }
- (long)keyDown:(long)event { return event; }
@end

struct widget *new_widgets(void) {
#define KIND(Name) [Name new], [Name class]
    struct widget widgets[WIDGET_KINDS] = {
        {KIND(Button), 3, 80, {1, 0, 0, 0}, true, false, false},
        {KIND(Checkbox), 4, 80, {1, 1, 0, 0}, true, false, false},
        {KIND(Slider), 3, 100, {1, 0, 1, 0}, true, false, false},
        {KIND(TextField), 3, 200, {1, 1, 0, 0}, true, true, false},
        {KIND(SecureTextField), 4, 200, {1, 1, 0, 0}, true, true, false},
        {KIND(ImageView), 2, 100, {0, 0, 0, 1}, false, false, false},
        {KIND(ScrollView), 2, 400, {0, 0, 1, 0}, false, false, true},
        {KIND(HierarchicalOutlineView), 3, 400, {1, 1, 1, 0}, true, true, true},
    };
    return memcpy(malloc(sizeof widgets), widgets, sizeof widgets);
}

SEL *new_event_selectors(void) {
    SEL selectors[WIDGET_EVENTS] = {
        @selector(mouseDown:), @selector(keyDown:), @selector(scrollWheel:), @selector(draggingEntered:withOperationMask:),
    };
    return memcpy(malloc(sizeof selectors), selectors, sizeof selectors);
}
