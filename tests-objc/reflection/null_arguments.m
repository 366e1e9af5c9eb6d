// test: NULL, nil and Nil get the results that Apple's runtime gives.
// only: once
#include "test.h"

#include <Block.h>

static unsigned count;
#define EMPTY(call) (count = 9, CHECK(!(call) && count == 0))

TEST(classes) {
    CHECK_STR(class_getName(Nil), "nil");
    CHECK(!class_getSuperclass(Nil) && !class_isMetaClass(Nil) && !class_getVersion(Nil) && !class_getInstanceSize(Nil));
    CHECK(!objc_getClass(NULL) && !objc_getMetaClass(NULL) && !objc_lookUpClass(NULL) && !objc_lookup_class(NULL));
    CHECK(!class_getImageName(Nil) && !class_getIvarLayout(Nil) && !class_getWeakIvarLayout(Nil));
    CHECK(!class_createInstance(Nil, 0) && !objc_constructInstance(Nil, &count) && !objc_constructInstance([Root class], NULL));
    CHECK(!objc_allocateClassPair([Root class], NULL, 0) && !objc_duplicateClass(Nil, "Copy", 0));
    CHECK(!class_setSuperclass(Nil, [Root class]) && !class_registerAlias_np(Nil, "Alias") && !class_registerAlias_np([Root class], NULL));
    EMPTY(objc_copyClassNamesForImage(NULL, &count));
    class_setVersion(Nil, 1);
    objc_registerClassPair(Nil);
    objc_disposeClassPair(Nil);
    objc_send_initialize(nil);
    _objc_flush_caches(Nil);
    free(objc_copyClassList(NULL));
}

TEST(methods) {
    Class root = [Root class];
    SEL sel = @selector(self);
    CHECK(!class_getInstanceMethod(Nil, sel) && !class_getInstanceMethod(root, NULL) && !class_getClassMethod(Nil, sel));
    CHECK(!class_getClassMethod(root, NULL) && !class_findMethod_np(Nil, sel) && !class_findMethod_np(root, NULL));
    CHECK(!class_respondsToSelector(Nil, sel) && !class_respondsToSelector(root, NULL) && !__objc_responds_to(nil, sel));
    CHECK(!class_getMethodImplementation(Nil, sel) && !class_getMethodImplementation(root, NULL));
    CHECK(!class_getMethodImplementation_stret(Nil, sel) && !objc_get_slot2(Nil, sel, NULL));
    CHECK(!class_addMethod(Nil, sel, imp_returning(0), "") && !class_addMethod(root, NULL, imp_returning(0), ""));
    CHECK(!class_addMethod(root, @selector(other), NULL, "") && !class_replaceMethod(Nil, sel, imp_returning(0), ""));
    EMPTY(class_copyMethodList(Nil, &count));
    CHECK(!method_getName(NULL) && !method_getImplementation(NULL) && !method_getTypeEncoding(NULL) && !method_getDescription(NULL));
    CHECK(!method_getNumberOfArguments(NULL) && !method_copyReturnType(NULL) && !method_copyArgumentType(NULL, 0));
    Method method = class_getInstanceMethod(root, sel);
    CHECK(!method_setImplementation(NULL, imp_returning(0)) && !method_setImplementation(method, NULL));
    method_exchangeImplementations(method, NULL);
    method_exchangeImplementations(NULL, method);
    CHECK_EQ(SEND(root, sel), root);
}

TEST(selectors) {
    CHECK_STR(sel_getName(NULL), "<null selector>");
    CHECK(!sel_registerName(NULL) && !sel_getUid(NULL) && !sel_isMapped(NULL) && !sel_getType_np(NULL));
    CHECK(sel_isEqual(NULL, NULL) && !sel_isEqual(@selector(self), NULL) && !sel_isEqual(NULL, @selector(self)));
    CHECK(!sel_registerTypedName_np(NULL, "v@:") && sel_registerTypedName_np("self", NULL) && !sel_getTypedSelector(NULL));
    CHECK(!sel_copyTypes_np(NULL, NULL, 0) && !sel_copyTypedSelectors_np(NULL, NULL, 0));
    EMPTY(sel_copyTypedSelectorList(NULL, &count));
}

TEST(objects) {
    id object = [Root make];
    Ivar canary = class_getInstanceVariable([Root class], "canary");
    void *value = &count;
    CHECK_STR(object_getClassName(nil), "nil");
    CHECK(!object_getClass(nil) && !object_setClass(nil, [Root class]) && !object_isClass(nil) && !object_getIndexedIvars(nil));
    CHECK(!object_copy(nil, 0) && !object_dispose(nil) && !objc_destructInstance(nil));
    CHECK(!object_getIvar(nil, canary) && !object_getIvar(object, NULL));
    CHECK(!object_getInstanceVariable(nil, "canary", &value) && !value && !object_getInstanceVariable(object, NULL, &value));
    CHECK(object_getInstanceVariable(object, "canary", NULL) == canary);
    CHECK(!object_setInstanceVariable(nil, "canary", NULL) && !object_setInstanceVariable(object, NULL, NULL));
    object_setIvar(nil, canary, nil);
    object_setIvar(object, NULL, nil);
    CHECK(!ivar_getName(NULL) && !ivar_getOffset(NULL) && !ivar_getTypeEncoding(NULL) && !class_addIvar(Nil, "x", 1, 0, "c"));
    CHECK(!class_getInstanceVariable(Nil, "isa") && !class_getInstanceVariable([Root class], NULL) && !class_getClassVariable(Nil, "isa"));
    EMPTY(class_copyIvarList(Nil, &count));
    CHECK(!object_addMethod_np(nil, @selector(self), imp_returning(0), "") && !object_clone_np(nil) && !object_getPrototype_np(nil));
    CHECK(!objc_getAssociatedObject(nil, &count));
    objc_setAssociatedObject(nil, &count, nil, OBJC_ASSOCIATION_RETAIN);
    objc_removeAssociatedObjects(nil);
}

@protocol Any @end

TEST(protocols_and_properties) {
    CHECK(!objc_getProtocol(NULL) && !objc_allocateProtocol(NULL));
    CHECK(!class_conformsToProtocol(Nil, @protocol(Any)) && !class_conformsToProtocol([Root class], NULL));
    CHECK(!class_addProtocol(Nil, @protocol(Any)) && !class_addProtocol([Root class], NULL));
    CHECK(!protocol_conformsToProtocol(NULL, @protocol(Any)) && !protocol_conformsToProtocol(@protocol(Any), NULL));
    CHECK(protocol_isEqual(NULL, NULL) && !protocol_isEqual(@protocol(Any), NULL));
    CHECK(!protocol_getMethodDescription(NULL, @selector(self), YES, YES).name);
    CHECK(!protocol_getMethodDescription(@protocol(Any), NULL, YES, YES).name && !protocol_getProperty(NULL, "x", YES, YES));
    EMPTY(class_copyProtocolList(Nil, &count));
    EMPTY(protocol_copyProtocolList(NULL, &count));
    EMPTY(protocol_copyMethodDescriptionList(NULL, YES, YES, &count));
    EMPTY(protocol_copyPropertyList(NULL, &count));
    EMPTY(class_copyPropertyList(Nil, &count));
    EMPTY(property_copyAttributeList(NULL, &count));
    CHECK(!class_getProperty(Nil, "x") && !class_getProperty([Root class], NULL) && !class_addProperty(Nil, "x", NULL, 0));
    CHECK(!property_getName(NULL) && !property_getAttributes(NULL) && !property_copyAttributeValue(NULL, "T"));
    CHECK(class_addProperty([Root class], "bare", NULL, 0));
    CHECK_STR(property_getAttributes(class_getProperty([Root class], "bare")), "");
    objc_registerProtocol(NULL);
    protocol_addProtocol(NULL, @protocol(Any));
    protocol_addMethodDescription(NULL, @selector(self), "", YES, YES);
    protocol_addProperty(NULL, "x", NULL, 0, YES, YES);
}

TEST(counting) {
    id slot = nil;
    CHECK(!objc_retain(nil) && !objc_autorelease(nil) && !objc_retainAutorelease(nil) && !objc_retainBlock(nil));
    CHECK(!objc_autoreleaseReturnValue(nil) && !objc_retainAutoreleaseReturnValue(nil));
    CHECK(!objc_retainAutoreleasedReturnValue(nil) && !objc_unsafeClaimAutoreleasedReturnValue(nil));
    CHECK(!objc_initWeak(&slot, nil) && !objc_storeWeak(&slot, nil) && !objc_loadWeak(&slot) && !objc_loadWeakRetained(&slot));
    CHECK(!objc_alloc(Nil) && !objc_allocWithZone(Nil) && !objc_alloc_init(Nil) && !objc_opt_new(Nil) && !objc_opt_self(nil));
    CHECK(!objc_opt_class(nil) && !objc_opt_isKindOfClass(nil, [Root class]) && !objc_opt_respondsToSelector(nil, @selector(self)));
    CHECK(!objc_sync_enter(nil) && !objc_sync_exit(nil) && objc_sync_try_enter(nil) && !_Block_copy(NULL));
    CHECK(!objc_getProperty(nil, NULL, 8, YES));
    objc_destroyWeak(&slot);
    objc_storeStrong(&slot, nil);
    objc_release(nil);
    _Block_release(NULL);
}
