/* Descriptions of declared properties. runtime.h gives the conventions. */
#ifndef OBJC_RUNTIME_PROPERTY_H
#define OBJC_RUNTIME_PROPERTY_H

#include "objc-types.h"

/** The property of this name, in cls or a superclass. */
OBJC_EXPORT objc_property_t class_getProperty(Class cls, const char *name);

/** The properties of cls and its categories, without inherited ones. Pass the
    metaclass for class properties. */
OBJC_EXPORT objc_property_t *class_copyPropertyList(Class cls, unsigned int *outCount);

/** Describes a new property, without adding accessors. Returns NO if cls has one
    of this name. */
OBJC_EXPORT BOOL class_addProperty(Class cls, const char *name,
    const objc_property_attribute_t *attributes, unsigned int attributeCount);

/** Replaces a property's attributes, or adds the property. */
OBJC_EXPORT void class_replaceProperty(Class cls, const char *name,
    const objc_property_attribute_t *attributes, unsigned int attributeCount);

/** The property's name. */
OBJC_EXPORT const char *property_getName(objc_property_t property);

/** The attributes as one string, such as "Ti,N,V_count". */
OBJC_EXPORT const char *property_getAttributes(objc_property_t property);

/** The attributes one by one. Free the list, but not its strings. */
OBJC_EXPORT objc_property_attribute_t *property_copyAttributeList(objc_property_t property,
    unsigned int *outCount);

/** The value of one attribute: "" if it has none, NULL if it is absent. */
OBJC_EXPORT char *property_copyAttributeValue(objc_property_t property, const char *attributeName);

#endif
