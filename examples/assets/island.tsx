<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="island" tilewidth="32" tileheight="48" tilecount="24" columns="8">
 <tileoffset x="0" y="8"/>
 <image source="island.png" width="256" height="144"/>
 <tile id="6">
  <animation>
   <frame tileid="6" duration="250"/>
   <frame tileid="7" duration="250"/>
   <frame tileid="8" duration="250"/>
   <frame tileid="9" duration="250"/>
  </animation>
 </tile>
 <tile id="8">
  <animation>
   <frame tileid="8" duration="250"/>
   <frame tileid="9" duration="250"/>
   <frame tileid="6" duration="250"/>
   <frame tileid="7" duration="250"/>
  </animation>
 </tile>
 <tile id="10">
  <animation>
   <frame tileid="10" duration="250"/>
   <frame tileid="11" duration="250"/>
   <frame tileid="12" duration="250"/>
   <frame tileid="13" duration="250"/>
  </animation>
 </tile>
 <tile id="12">
  <animation>
   <frame tileid="12" duration="250"/>
   <frame tileid="13" duration="250"/>
   <frame tileid="10" duration="250"/>
   <frame tileid="11" duration="250"/>
  </animation>
 </tile>
 <tile id="20">
  <animation>
   <frame tileid="20" duration="500"/>
   <frame tileid="21" duration="500"/>
  </animation>
 </tile>
</tileset>
