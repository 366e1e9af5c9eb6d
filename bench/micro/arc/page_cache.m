// A whole program: a least-recently-used cache of pages, as a hash table of objects and a list with weak back links.
#include "fixtures.h"

enum { CAPACITY = 128, BUCKETS = 97, FILES = 8, PAGES = 64, REQUESTS = 1500 };

@protocol Hashable
- (unsigned long)hash;
- (BOOL)isEqual:(id)other;
@end

@interface PageKey : Root <Hashable>
@property(nonatomic, readonly) long file, page;
@end

@implementation PageKey
+ (instancetype)keyWithFile:(long)file page:(long)page {
    PageKey *key = [[self alloc] init];
    key->_file = file;
    key->_page = page;
    return key;
}
- (unsigned long)hash { return self.file * 31 + self.page; }
- (BOOL)isEqual:(PageKey *)other { return other == self || (other.file == self.file && other.page == self.page); }
@end

@interface Page : Root
@property(nonatomic) long checksum;
@end

@implementation Page
@end

@interface CacheEntry : Root
@property(nonatomic) id<Hashable> key;
@property(nonatomic) id value;
@property(nonatomic) CacheEntry *nextInBucket, *older;
@property(nonatomic, weak) CacheEntry *newer;
@end

@implementation CacheEntry
@end

@protocol CacheDelegate
- (id)valueForMissingKey:(id)key;
- (void)didEvictValue:(id)value;
@end

@interface Cache : Root
@property(nonatomic, weak) id<CacheDelegate> delegate;
@property(nonatomic) CacheEntry *newest;
@property(nonatomic, weak) CacheEntry *oldest;
@property(nonatomic) long count;
@end

@implementation Cache {
    CacheEntry *buckets[BUCKETS];
}

// The list and the buckets' chains together form cycles.
- (void)dealloc {
    while (self.newest) [self unlink:self.newest];
}

- (void)unlink:(CacheEntry *)entry {
    CacheEntry *newer = entry.newer, *older = entry.older;
    if (newer) newer.older = older;
    else self.newest = older;
    if (older) older.newer = newer;
    else self.oldest = newer;
    entry.newer = nil;
    entry.older = nil;
}

- (void)makeNewest:(CacheEntry *)entry {
    entry.older = self.newest;
    if (self.newest) self.newest.newer = entry;
    else self.oldest = entry;
    self.newest = entry;
}

- (void)evictOldest {
    CacheEntry *victim = self.oldest;
    [self unlink:victim];
    unsigned long index = [victim.key hash] % BUCKETS;
    CacheEntry *previous = nil;
    for (CacheEntry *entry = buckets[index]; entry != victim; entry = entry.nextInBucket) previous = entry;
    if (previous) previous.nextInBucket = victim.nextInBucket;
    else buckets[index] = victim.nextInBucket;
    self.count--;
    [self.delegate didEvictValue:victim.value];
}

- (id)objectForKey:(id<Hashable>)key {
    unsigned long index = [key hash] % BUCKETS;
    CacheEntry *entry = buckets[index];
    while (entry && ![entry.key isEqual:key]) entry = entry.nextInBucket;
    if (entry) {
        [self unlink:entry];
    } else {
        if (self.count == CAPACITY) [self evictOldest];
        entry = [[CacheEntry alloc] init];
        entry.key = key;
        entry.value = [self.delegate valueForMissingKey:key];
        entry.nextInBucket = buckets[index];
        buckets[index] = entry;
        self.count++;
    }
    [self makeNewest:entry];
    return entry.value;
}
@end

@interface Disk : Root <CacheDelegate>
@property(nonatomic) long reads, evictions;
@end

@implementation Disk
- (id)valueForMissingKey:(PageKey *)key {
    self.reads++;
    Page *page = [[Page alloc] init];
    page.checksum = key.file * PAGES + key.page;
    return page;
}
- (void)didEvictValue:(id)value { self.evictions++; }
@end

// A request misses unless fewer than CAPACITY other pages were used since its page last was.
static long count_misses(const long *requests) {
    long last_used[FILES * PAGES] = {0}, misses = 0;
    for (long r = 0; r < REQUESTS; r++) {
        long last = last_used[requests[r]], newer = 0;
        for (long page = 0; page < FILES * PAGES; page++) newer += last_used[page] > last;
        misses += !last || newer >= CAPACITY;
        last_used[requests[r]] = r + 1;
    }
    return misses;
}

CASE("program/LRU cache with weak back links") {
    long requests[REQUESTS];
    // Three in four go to a small working set.
    for (long r = 0; r < REQUESTS; r++) requests[r] = random_below(4) ? random_below(80) * 5 : random_below(FILES * PAGES);
    long misses = count_misses(requests);
    MEASURE(i) @autoreleasepool {
        Disk *disk = [Disk new];
        Cache *cache = [Cache new];
        cache.delegate = disk;
        for (long r = 0; r < REQUESTS; r++) {
            Page *page = [cache objectForKey:[PageKey keyWithFile:requests[r] / PAGES page:requests[r] % PAGES]];
            CHECK(page.checksum == requests[r]);
        }
        CHECK(disk.reads == misses && disk.evictions == misses - CAPACITY);
    }
    CHECK(deallocations == (2 + REQUESTS + 2 * misses) * run->operations);
}
