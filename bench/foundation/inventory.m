// An ARC program on GNUstep Base: reads records from JSON, updates them through KVC under KVO and
// notifications, groups and sorts them, and writes JSON again.
#import <Foundation/Foundation.h>

#include "harness.h"

enum { PRODUCTS = 200, SHELVES = 10 };

@interface Product : NSObject
@property(nonatomic, copy) NSString *name;
@property(nonatomic, copy) NSArray *tags;
@property(nonatomic) NSInteger stock;
@end

@implementation Product
@end

@interface Auditor : NSObject
@property(nonatomic) NSInteger stockSeen, notifications;
@end

@implementation Auditor
- (void)observeValueForKeyPath:(NSString *)path ofObject:(id)object change:(NSDictionary *)change context:(void *)context {
    self.stockSeen += [change[NSKeyValueChangeNewKey] integerValue];
}
- (void)restocked:(NSNotification *)notification { self.notifications += notification.object != nil; }
@end

static NSData *catalogue(void) {
    NSMutableArray *records = [NSMutableArray array];
    for (int i = 0; i < PRODUCTS; i++)
        [records addObject:@{
            @"name" : [NSString stringWithFormat:@"product number %d", i * 7919 % PRODUCTS],
            @"tags" : [[NSString stringWithFormat:@"shelf %d,in stock,imported goods", i % SHELVES] componentsSeparatedByString:@","],
            @"stock" : @(i)
        }];
    return [NSJSONSerialization dataWithJSONObject:records options:0 error:NULL];
}

static void restock(NSData *json) {
    Auditor *auditor = [Auditor new];
    NSNotificationCenter *center = [NSNotificationCenter defaultCenter];
    [center addObserver:auditor selector:@selector(restocked:) name:@"ProductRestocked" object:nil];
    NSMutableDictionary *shelves = [NSMutableDictionary dictionary];
    for (NSDictionary *record in [NSJSONSerialization JSONObjectWithData:json options:0 error:NULL]) {
        Product *product = [Product new];
        [product setValuesForKeysWithDictionary:record];
        [product addObserver:auditor forKeyPath:@"stock" options:NSKeyValueObservingOptionNew context:NULL];
        product.stock += 1;
        [product removeObserver:auditor forKeyPath:@"stock"];
        [center postNotificationName:@"ProductRestocked" object:product];
        NSString *shelf = [product.tags.firstObject uppercaseString];
        if (!shelves[shelf]) shelves[shelf] = [NSMutableArray array];
        [shelves[shelf] addObject:product];
    }
    [center removeObserver:auditor];

    NSMutableDictionary *report = [NSMutableDictionary dictionary];
    NSInteger stock = 0;
    for (NSString *shelf in shelves) {
        NSArray *sorted = [shelves[shelf] sortedArrayUsingDescriptors:@[ [NSSortDescriptor sortDescriptorWithKey:@"name" ascending:YES] ]];
        report[shelf] = [sorted valueForKey:@"name"];
        stock += [[sorted valueForKeyPath:@"@sum.stock"] integerValue];
    }
    CHECK(stock == PRODUCTS * (PRODUCTS + 1) / 2 && auditor.stockSeen == stock && auditor.notifications == PRODUCTS);
    CHECK(report.count == SHELVES && [NSJSONSerialization dataWithJSONObject:report options:0 error:NULL].length > PRODUCTS);
}

CASE("base/collections, strings, JSON, KVC, KVO and notifications") {
    @autoreleasepool {
        NSData *json = catalogue();
        MEASURE(i) @autoreleasepool { restock(json); }
    }
}
