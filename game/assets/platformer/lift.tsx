<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="lift" tilewidth="40" tileheight="16" tilecount="4" columns="4">
 <image source="lift.png" width="160" height="16"/>
 <tile id="0" type="lift">
  <animation>
   <frame tileid="0" duration="70"/>
   <frame tileid="1" duration="70"/>
   <frame tileid="2" duration="70"/>
   <frame tileid="3" duration="70"/>
  </animation>
 </tile>
</tileset>
