// A compiled hierarchy in the shape of an interface toolkit, with protocols, categories and optional methods.
#ifndef BENCH_WIDGETS_H
#define BENCH_WIDGETS_H

#include "fixtures.h"

@protocol Archiving
- (long)archiveVersion;
@end

@protocol Accessible
- (long)accessibilityRole;
@end

@protocol Validating <Accessible>
- (BOOL)isValid;
@end

@protocol Editing <Validating, Archiving>
- (BOOL)isEditable;
@end

@protocol Scrolling
- (long)scrollPosition;
@end

@protocol EventHandling
@optional
- (long)mouseDown:(long)event;
- (long)keyDown:(long)event;
- (long)scrollWheel:(long)event;
- (long)draggingEntered:(long)event withOperationMask:(long)mask;
@end

@interface Responder : Root <Archiving, EventHandling>
// How many classes lie between this one and Root; each asks its superclass.
- (long)level;
@end

@interface View : Responder <Accessible>
@end

@interface View (Layout)
- (long)preferredWidth;
@end

enum { WIDGET_KINDS = 8, WIDGET_EVENTS = 4 };

// One object of a kind, and the answers that it should give.
struct widget {
    View *view;
    Class cls;
    long level, width;
    bool handles[WIDGET_EVENTS]; // in the order of EventHandling's methods
    bool validates, edits, scrolls;
};

// One widget of each kind.
struct widget *new_widgets(void);
// The selectors of EventHandling.
SEL *new_event_selectors(void);

#endif
