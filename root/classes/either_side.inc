// Methods that both root classes have, for instances and for classes. Included with SIGN as - and as +.
// A class could inherit the instance method, but then swizzling one side would change the other.

SIGN(id)self { return self; }
SIGN(NSZone *)zone { return NULL; }
SIGN(NSUInteger)hash { return _objc_rootHash(self); }
SIGN(BOOL)isEqual:(id)object { return (id)self == object; }
SIGN(NSString *)debugDescription { return [self description]; }

SIGN(id)performSelector:(SEL)selector {
  if (!selector) objc_root_reject(self, selector);
  return ((id(*)(id, SEL))objc_msgSend)(self, selector);
}

SIGN(id)performSelector:(SEL)selector withObject:(id)object {
  if (!selector) objc_root_reject(self, selector);
  return ((id(*)(id, SEL, id))objc_msgSend)(self, selector, object);
}

SIGN(id)performSelector:(SEL)selector withObject:(id)first withObject:(id)second {
  if (!selector) objc_root_reject(self, selector);
  return ((id(*)(id, SEL, id, id))objc_msgSend)(self, selector, first, second);
}

SIGN(id)forwardingTargetForSelector:(SEL)selector { return nil; }

SIGN(NSMethodSignature *)methodSignatureForSelector:(SEL)selector {
  return objc_root_signature_of_method(object_getClass(self), selector);
}

SIGN(void)forwardInvocation:(NSInvocation *)invocation { objc_root_reject(self, invocation.selector); }

SIGN(void)doesNotRecognizeSelector:(SEL)selector { objc_unrecognizedSelector_np(self, selector); }

#undef SIGN
