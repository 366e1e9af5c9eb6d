// A whole program: an event loop runs blocks that hold their connections weakly and post further blocks.
#include "fixtures.h"

typedef void (^Action)(void);

@interface Event : Root {
  @public
    Action action;
}
@property(nonatomic) Event *next;
@end

@implementation Event
@end

@interface EventLoop : Root
@property(nonatomic) Event *head, *tail;
@end

@implementation EventLoop
- (void)post:(Action)action {
    Event *event = [[Event alloc] init];
    event->action = action;
    @synchronized(self) {
        if (self.head) self.tail.next = event;
        else self.head = event;
        self.tail = event;
    }
}

- (Event *)nextEvent {
    @synchronized(self) {
        Event *event = self.head;
        self.head = event.next;
        if (!self.head) self.tail = nil;
        return event;
    }
}

- (void)runUntilEmpty {
    for (;;) @autoreleasepool {
        Event *event = [self nextEvent];
        if (!event) return;
        event->action();
    }
}
@end

@interface Connection : Root
@property(nonatomic, weak) EventLoop *loop;
@property Item *lastPacket;
@end

@implementation Connection
- (void)receive:(long)packets then:(void (^)(long total))completion {
    __weak Connection *weakSelf = self;
    [self.loop post:^{
        Connection *connection = weakSelf;
        Item *packet = [[Item alloc] init], *previous = connection.lastPacket;
        packet->number = packets + (previous ? previous->number : 0);
        connection.lastPacket = packet;
        if (packets > 1) [connection receive:packets - 1 then:completion];
        else completion(packet->number);
    }];
}
@end

CASE("program/event loop with blocks") {
    enum { CONNECTIONS = 50, PACKETS = 20 };
    MEASURE(i) @autoreleasepool {
        EventLoop *loop = [EventLoop new];
        __attribute__((objc_precise_lifetime)) Connection *connections[CONNECTIONS];
        __block long received = 0;
        for (int c = 0; c < CONNECTIONS; c++) {
            connections[c] = [Connection new];
            connections[c].loop = loop;
            [connections[c] receive:PACKETS then:^(long total) { received += total; }];
        }
        [loop runUntilEmpty];
        CHECK(received == CONNECTIONS * PACKETS * (PACKETS + 1) / 2);
    }
    CHECK(deallocations == (1 + CONNECTIONS * (1 + 2 * PACKETS)) * run->operations);
}
