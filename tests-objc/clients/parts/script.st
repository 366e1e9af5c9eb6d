| squares total text range |
squares := NSMutableArray array.
1 to: 12 do: [ :i | squares addObject: i * i ].
total := 0.
squares do: [ :each | total := total + each ].
Transcript showLine: (squares componentsJoinedByString: ','), ' add up to ', total stringValue.

text := 'a script with an ', (Args objectAtIndex: 0).
range := text rangeOfString: 'with'.
Transcript showLine: (text substringWithRange: range) uppercaseString, ' at ', range location stringValue.
Transcript showLine: (squares valueForKeyPath: '@max.intValue') stringValue.

[ squares objectAtIndex: 99 ] handler: [ :error | Transcript showLine: 'caught ', error name ].
[ text noSuchMessage ] handler: [ :error | Transcript showLine: 'caught ', error name ].
