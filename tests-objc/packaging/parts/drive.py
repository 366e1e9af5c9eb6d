"""Makes a class through ctypes, and sends it a message from two threads."""

import ctypes
import sys
import threading
from ctypes import CFUNCTYPE, c_bool, c_char_p, c_long, c_size_t, c_void_p

objc = ctypes.CDLL(sys.argv[1])
allocate = CFUNCTYPE(c_void_p, c_void_p, c_char_p, c_size_t)(("objc_allocateClassPair", objc))
register = CFUNCTYPE(None, c_void_p)(("objc_registerClassPair", objc))
selector = CFUNCTYPE(c_void_p, c_char_p)(("sel_registerName", objc))
create = CFUNCTYPE(c_void_p, c_void_p, c_size_t)(("class_createInstance", objc))
class_name = CFUNCTYPE(c_char_p, c_void_p)(("object_getClassName", objc))
push = CFUNCTYPE(c_void_p)(("objc_autoreleasePoolPush", objc))
pop = CFUNCTYPE(None, c_void_p)(("objc_autoreleasePoolPop", objc))
Method = CFUNCTYPE(c_long, c_void_p, c_void_p, c_long)
add_method = CFUNCTYPE(c_bool, c_void_p, c_void_p, Method, c_char_p)(("class_addMethod", objc))
send = Method(("objc_msgSend", objc))

twice = Method(lambda _receiver, _sel, number: 2 * number)
doubler = allocate(None, b"Doubler", 0)
add_method(doubler, selector(b"twice:"), twice, b"q@:q")
register(doubler)


def use() -> None:
    pool = push()
    instance = create(doubler, 0)
    print(class_name(instance).decode(), send(instance, selector(b"twice:"), 21))
    pop(pool)


use()
worker = threading.Thread(target=use)
worker.start()
worker.join()
