description: Willow on the field cancels Flower Viewing; paulownia cancels Moon Viewing.
source: A common house rule
extends: standard

# A labelled condition is added to any that the yaku has already.
yaku:
  flower-viewing:
    when:
      rain: on_field("willow") == 0
  moon-viewing:
    when:
      fog: on_field("paulownia") == 0

examples:
  - captured: [curtain, moon, sake-cup]
    field: [lightning]
    yaku: {moon-viewing: 5}
  - captured: [curtain, moon, sake-cup]
    field: [phoenix]
    yaku: {flower-viewing: 5}
